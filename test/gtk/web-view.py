"""Shows the page whose URL it is given in WebKitGTK."""
import sys, gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import Gtk, WebKit2

view, box = WebKit2.WebView(), Gtk.VBox()
poke = Gtk.Button(label="Poke")
poke.connect("clicked", lambda _: poke.set_label("Poked"))
view.get_settings().set_enable_write_console_messages_to_stdout(True)
view.load_uri(sys.argv[1])
box.pack_start(poke, False, False, 0)
box.pack_start(view, True, True, 0)
window = Gtk.Window(title="Palpa fixture", default_width=860, default_height=740, child=box)
window.show_all()
Gtk.main()
