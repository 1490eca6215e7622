// The probe's isolated world and the page's own share the DOM and nothing else, so they talk by events, which are synchronous.
// This also runs in the page's world, so it keeps its own references to what it needs.

const { apply } = Reflect;
const { addEventListener, dispatchEvent } = EventTarget.prototype;
const [TextEvent, NodeEvent] = [CustomEvent, FocusEvent];
/** A target that is no node: an event on it may name a node of a closed shadow root, and `document.open` leaves its listeners. */
const channel = document.fonts;

type ToPage = "hello" | "begin" | "get-activity" | "forget" | "get-property" | "get-editor" | "get-internal" | "element" | "key";
type ToProbe = "mark" | "wake" | "activity" | "property" | "editor" | "internal" | "get-element" | "get-key";
type Topic = ToPage | ToProbe;

/** False if nobody listens. */
export function post(topic: Topic, text = "", node?: Node): boolean {
  if (node) apply(dispatchEvent, channel, [new NodeEvent(`palpa-${topic}-node`, { relatedTarget: node })]);
  return !apply(dispatchEvent, channel, [new TextEvent(`palpa-${topic}`, { detail: text, cancelable: true })]);
}

export function listen(topic: Topic, receive: (text: string, node: Node | undefined) => void): void {
  let subject: Node | undefined;
  const onNode = (event: FocusEvent): void => {
    subject = (event.relatedTarget as Node | null) ?? undefined;
  };
  const onText = (event: CustomEvent<string>): void => {
    const node = subject;
    subject = undefined;
    event.preventDefault();
    try {
      receive(event.detail, node);
    } catch {
      // A page's getter threw. The question stays unanswered, and the page must not see an error that palpa caused.
    }
  };
  apply(addEventListener, channel, [`palpa-${topic}-node`, onNode]);
  apply(addEventListener, channel, [`palpa-${topic}`, onText]);
}

interface Answer {
  text: string;
  node: Node | undefined;
}

/** A question to the other world. It gives undefined if there is no answer. */
export function question(asked: Topic, answered: Topic): (text?: string, node?: Node) => Answer | undefined {
  let answer: Answer | undefined;
  listen(answered, (text, node) => {
    answer = { text, node };
  });
  return (text, node) => {
    post(asked, text, node);
    const given = answer;
    answer = undefined;
    return given;
  };
}
