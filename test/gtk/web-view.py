"""Shows the page whose URL it is given in WebKitGTK."""
import sys, gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import Gtk, WebKit2

view, box = WebKit2.WebView(), Gtk.VBox()
view.load_uri(sys.argv[1])
box.pack_start(Gtk.Button(label="Outside"), False, False, 0)
box.pack_start(view, True, True, 0)
window = Gtk.Window(title="Palpa fixture", default_width=860, default_height=740, child=box)
window.show_all()
Gtk.main()
