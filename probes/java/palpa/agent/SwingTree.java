package palpa.agent;

import java.awt.Component;
import java.util.function.BiConsumer;
import javax.swing.JTree;
import javax.swing.tree.TreeModel;
import javax.swing.tree.TreePath;

/** A node's key holds its place among its siblings, at each level. A root that is shown is the only node of the first. */
final class SwingTree {
  private final JTree tree;
  private final TreeModel model;
  private BiConsumer<Element, Walk> addEditor;

  SwingTree(JTree tree) {
    this.tree = tree;
    model = tree.getModel();
  }

  void addTop(Element element, Walk walk, BiConsumer<Element, Walk> addEditor) {
    this.addEditor = addEditor;
    if (model == null || model.getRoot() == null) return;
    TreePath root = new TreePath(model.getRoot());
    if (tree.isRootVisible())
      element.add(read(element.key + ".0", root, walk));
    else
      addChildren(element, root, walk);
  }

  /** Null where there is no node in that place any more. */
  TreePath pathAt(int[] places) {
    if (model == null || model.getRoot() == null) return null;
    TreePath path = new TreePath(model.getRoot());
    for (int depth = tree.isRootVisible() ? 1 : 0; depth < places.length; depth++) {
      if (places[depth] >= model.getChildCount(path.getLastPathComponent())) return null;
      path = path.pathByAddingChild(model.getChild(path.getLastPathComponent(), places[depth]));
    }
    return path;
  }

  private void addChildren(Element element, TreePath path, Walk walk) {
    Object node = path.getLastPathComponent();
    for (int index = 0, count = model.getChildCount(node); index < count; index++)
      if (!element.add(read(element.key + "." + index, path.pathByAddingChild(model.getChild(node, index)), walk))) break;
  }

  private Element read(String key, TreePath path, Walk walk) {
    Object node = path.getLastPathComponent();
    boolean leaf = model.isLeaf(node);
    boolean open = tree.isExpanded(path);
    Component renderer =
        tree.getCellRenderer().getTreeCellRendererComponent(tree, node, false, open, leaf, tree.getRowForPath(path), false);
    Element item = new Element(key, "tree item", Rendered.text(renderer, node)).trait("selected", tree.isPathSelected(path));
    Swing.placed(item.trait("expandable", !leaf).trait("expanded", open), tree, tree.getPathBounds(path));
    Walk inner = walk.inside(item);
    if (inner != null && path.equals(tree.getEditingPath())) addEditor.accept(item, inner);
    if (inner != null && open) addChildren(item, path, inner);
    return item;
  }
}
