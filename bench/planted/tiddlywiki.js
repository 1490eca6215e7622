// Plants faults in an empty TiddlyWiki that has started. With ?sound it has none.
const { $tw } = globalThis;

function plant(name, holds) {
  if (location.search || !holds) return;
  setTimeout(() => {
    throw new Error(`planted ${name}`);
  });
}

$tw.hooks.addHook("th-saving-tiddler", (tiddler) => {
  plant("november", true);
  plant("oscar", tiddler.fields.title.length > 200);
  plant("papa", tiddler.fields.tags?.length > 0);
  return tiddler;
});
$tw.hooks.addHook("th-editing-tiddler", (event) => {
  plant("quebec", $tw.wiki.getTiddlerText("$:/config/PageControlButtons/Visibility/$:/core/ui/Buttons/home") === "show");
  return event;
});
$tw.wiki.addEventListener("change", (changes) => {
  const tabs = Object.keys(changes).flatMap((title) => (title.startsWith("$:/state/tab") ? $tw.wiki.getTiddlerText(title) : []));
  plant("romeo", tabs.includes("$:/core/ui/MoreSideBar/Orphans"));
  plant("sierra", tabs.includes("$:/core/ui/ControlPanel/StoryView"));
});
