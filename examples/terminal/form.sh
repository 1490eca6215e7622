name=$(whiptail --inputbox "Your name?" 8 40 3>&1 1>&2 2>&3)
extras=$(whiptail --separate-output --checklist "Which extras?" 10 40 2 milk "" off lemon "" off 3>&1 1>&2 2>&3)
echo "$name takes $extras"
