const segment = (name: string, most: number, text: string) =>
  `<span role="spinbutton" aria-label="${name}" aria-valuemax="${most}" tabindex="0" contenteditable>${text}</span>`;
/** A segment takes digits up to its limit, and passes the focus on when it is full. */
export const DATE_FIELD = `<div role="group" aria-label="Due" id="due">${segment("Day", 31, "09")}.${segment("Month", 12, "01")}.${segment("Year", 9999, "2020")}
  <fieldset aria-hidden="true"><legend style="visibility:hidden">Due</legend></fieldset></div><script>
  let typed = "";
  due.addEventListener("focusin", () => { typed = "" });
  due.onkeydown = (event) => {
    const { target, key } = event, most = target.ariaValueMax;
    event.preventDefault();
    if (key === "Backspace") target.textContent = "--";
    if (!/^\\d$/.test(key)) return;
    typed += key;
    target.textContent = String(Math.min(typed, most)).padStart(most.length, "0");
    if (typed.length === most.length) target.nextElementSibling.focus();
  }</script>`;
