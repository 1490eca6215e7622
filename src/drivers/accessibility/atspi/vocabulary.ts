import type { Trait } from "../engine/source.ts";
import { listIn } from "./remote.ts";

/** In the order of their numbers. GTK 4 gives other words for them, so the number is asked for. */
const ROLES = `invalid,accelerator label,alert,animation,arrow,calendar,canvas,check box,check menu item,color chooser,column header,
combo box,date editor,desktop icon,desktop frame,dial,dialog,directory pane,drawing area,file chooser,filler,focus traversable,
font chooser,frame,glass pane,html container,icon,image,internal frame,label,layered pane,list,list item,menu,menu bar,menu item,
option pane,page tab,page tab list,panel,password text,popup menu,progress bar,push button,radio button,radio menu item,root pane,
row header,scroll bar,scroll pane,separator,slider,spin button,split pane,status bar,table,table cell,table column header,
table row header,tearoff menu item,terminal,text,toggle button,tool bar,tool tip,tree,tree table,unknown,viewport,window,extended,
header,footer,paragraph,ruler,application,autocomplete,editbar,embedded,entry,chart,caption,document frame,heading,page,section,
redundant object,form,link,input method window,table row,tree item,document spreadsheet,document presentation,document text,
document web,document email,comment,list box,grouping,image map,notification,info bar,level bar,title bar,block quote,audio,video,
definition,article,landmark,log,marquee,math,rating,timer,static,math fraction,math root,subscript,superscript,description list,
description term,description value,footnote,content deletion,content insertion,mark,suggestion,push button menu,switch`.split(/,\s*/);

export const roleNumbered = (number: unknown): string => ROLES[Number(number)] ?? "unknown";

const BITS = {
  active: 1,
  checked: 4,
  defunct: 6,
  editable: 7,
  enabled: 8,
  expandable: 9,
  expanded: 10,
  focusable: 11,
  focused: 12,
  horizontal: 14,
  modal: 16,
  multiline: 17,
  opaque: 19,
  pressed: 20,
  selectable: 22,
  selected: 23,
  sensitive: 24,
  showing: 25,
  transient: 28,
  vertical: 29,
  visible: 30,
  managesDescendants: 31,
  mixed: 32,
  required: 33,
  invalid: 36,
  default: 39,
  readonly: 43,
} as const;

export type States = (state: keyof typeof BITS) => boolean;

export function statesIn(reply: unknown): States {
  const words = listIn(reply).map(Number);
  return (state) => (((words[BITS[state] >> 5] ?? 0) >>> (BITS[state] & 31)) & 1) === 1;
}

const SAME = [
  "active",
  "checked",
  "default",
  "expandable",
  "expanded",
  "focusable",
  "focused",
  "invalid",
  "mixed",
  "modal",
  "multiline",
  "opaque",
  "required",
  "selectable",
  "selected",
  "vertical",
] as const;

/** All but `hidden`, which each toolkit tells in its own way. */
export function traitsOf(is: States): Trait[] {
  const traits: Trait[] = SAME.filter(is);
  if (is("editable") && !is("readonly")) traits.push("editable");
  if (is("pressed") && !is("checked")) traits.push("checked");
  if (!is("enabled") && !is("sensitive")) traits.push("disabled");
  return traits;
}

export const LABEL_FOR = 1;
export const LABELLED_BY = 2;
