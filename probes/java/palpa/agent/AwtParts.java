package palpa.agent;

import java.awt.*;
import java.awt.event.ActionEvent;
import java.awt.event.ItemEvent;

/** AWT's menus and options. The platform draws them and tells no bounds, so they are chosen by their events. */
final class AwtParts {
  private AwtParts() {}

  static Element menuBar(MenuBar bar, Keys keys) {
    Element element = new Element(keys.of(bar), "menu bar", "").trait("unplaced", true);
    for (int index = 0; index < bar.getMenuCount(); index++) element.add(menuItem(bar.getMenu(index), keys, false));
    return element;
  }

  private static Element menuItem(MenuItem item, Keys keys, boolean hidden) {
    boolean ticks = item instanceof CheckboxMenuItem;
    Element element = new Element(keys.of(item), item instanceof Menu ? "menu" : ticks ? "check menu item" : "menu item", item.getLabel());
    element.trait("hidden", hidden).trait("disabled", !item.isEnabled()).trait("checked", ticks && ((CheckboxMenuItem)item).getState());
    if (item instanceof Menu)
      for (int index = 0; index < ((Menu)item).getItemCount(); index++) element.add(menuItem(((Menu)item).getItem(index), keys, true));
    return element;
  }

  static void addOptions(Element element, Component holder) {
    Choice choice = holder instanceof Choice ? (Choice)holder : null;
    Element parent = choice == null ? element : new Element(element.key + ".-1", "popup menu", "").trait("hidden", true);
    if (choice != null) element.add(parent);
    int count = choice == null ? ((List)holder).getItemCount() : choice.getItemCount();
    for (int index = 0; index < count; index++) {
      Element option =
          new Element(element.key + "." + index, "list item", choice == null ? ((List)holder).getItem(index) : choice.getItem(index));
      if (!parent.add(
              option.trait("selected", choice == null ? ((List)holder).isIndexSelected(index) : choice.getSelectedIndex() == index)))
        break;
    }
  }

  static Runnable choosing(Object owner, int[] places) {
    if (owner instanceof MenuItem) return () -> choose((MenuItem)owner);
    if (owner instanceof Choice) return () -> {
        Choice choice = (Choice)owner;
        choice.select(places[0]);
        choice.dispatchEvent(selected(choice, choice.getSelectedItem(), true));
      };
    if (owner instanceof List) return () -> {
        ((List)owner).select(places[0]);
        ((List)owner).dispatchEvent(selected((List)owner, places[0], true));
      };
    return null;
  }

  private static void choose(MenuItem item) {
    if (item instanceof CheckboxMenuItem) {
      CheckboxMenuItem box = (CheckboxMenuItem)item;
      box.setState(!box.getState());
      box.dispatchEvent(selected(box, box.getLabel(), box.getState()));
    } else
      item.dispatchEvent(new ActionEvent(item, ActionEvent.ACTION_PERFORMED, item.getActionCommand()));
  }

  private static ItemEvent selected(ItemSelectable source, Object item, boolean on) {
    return new ItemEvent(source, ItemEvent.ITEM_STATE_CHANGED, item, on ? ItemEvent.SELECTED : ItemEvent.DESELECTED);
  }
}
