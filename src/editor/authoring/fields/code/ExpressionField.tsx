import "./code.css";
import "../fields.css";
import {
  type FocusEvent,
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import type { Address } from "../../../../analysis/editing/address.ts";
import { scopeAt } from "../../../../analysis/names/scope.ts";
import { isError } from "../../../../common/errors.ts";
import type { Goal } from "../../../../compiler/language/binder.ts";
import { hostOffers } from "../../../project/document/arena-offers.ts";
import { useDocument } from "../../../project/document/store.ts";
import { Words } from "../../../sentences/Sentence.tsx";
import { say } from "../../../sentences/say.ts";
import { useVoice } from "../../../sentences/voice.ts";
import { textOf } from "../../../sentences/words.ts";
import { TOPICS } from "../../../shell/help/topics.ts";
import { ChangedElsewhere } from "../changed-elsewhere.tsx";
import { ProblemList } from "../ProblemList.tsx";
import type { Labelled } from "../TextInput.tsx";
import type { CodeEditor, CodeEditorHost } from "./code-editor.ts";
import { loadCodeEditor, useCodeModule } from "./code-loader.ts";
import { useCodeProblems } from "./use-code-problems.ts";

export interface ExpressionFieldProps extends Labelled {
  /** Where the code is, or will be, in the graph on show. That decides its kind and the names that it sees. */
  at: Address;
  value: string;
  /** The code is only a part of what is at that place, and has to be this. The whole shows the problems. */
  part?: Goal;
  placeholder?: string;
  autoFocus?: boolean;
  /** On each keystroke, but never in the middle of an input method's word. */
  onChange: (code: string) => void;
  /** Takes the code that a quick fix gives, in place of `onChange`. */
  onFix?: (code: string) => void;
  /** On Enter, and when the focus leaves. */
  onCommit?: (code: string) => void;
  /** When the focus leaves, in place of `onCommit`. */
  onLeave?: (code: string) => void;
  /** On Escape. */
  onCancel?: () => void;
  /** Takes over undo and redo, for a field that writes straight to the document. */
  onTravel?: CodeEditorHost["travel"];
  /** The code in the graph, if that has changed elsewhere since the typing began. */
  hidesChange?: { value: string } | false;
  /** Drawn inside the box, at its end. */
  children?: ReactNode;
  /** Drawn under the box. The focus can move to it without ending the edit. */
  footer?: ReactNode;
}

/** A box for an expression or statements, with highlighting, completion, and its problems beneath. */
export function ExpressionField(props: ExpressionFieldProps): ReactNode {
  const { at, value, label, help = "", placeholder = "", autoFocus, children, footer } = props;
  const problems = useCodeProblems(at, props.part ? undefined : value);
  const voice = useVoice();
  const [isTyping, setTyping] = useState(false);
  const words = voice.showsCode || isTyping ? undefined : say(value, voice);
  const isSaid = words !== undefined && problems.length === 0 && textOf(words) !== value.trim();
  const invalid = problems.some(isError);
  const whole = useRef<HTMLDivElement>(null);
  const mount = useRef<HTMLDivElement>(null);
  const plain = useRef<HTMLTextAreaElement>(null);
  const [editor, setEditor] = useState<CodeEditor>();
  const [composed, setComposed] = useState<string>();
  const module = useCodeModule((state) => state.module);
  const latest = useRef(props);
  const typed = useRef(value);
  // Enter and Escape usually take the field away, and the blur that follows must not commit it again.
  const settled = useRef(false);
  useLayoutEffect(() => {
    latest.current = props;
    typed.current = value;
  });

  const [host] = useState(() => ({
    scope() {
      const { file, graph } = useDocument.getState();
      const scope = scopeAt(file, graph, latest.current.at, hostOffers(file));
      return { ...scope, goal: latest.current.part ?? scope.goal };
    },
    change(code: string) {
      settled.current = false;
      typed.current = code;
      latest.current.onChange(code);
    },
    commit() {
      settled.current = true;
      latest.current.onCommit?.(typed.current);
    },
    cancel() {
      settled.current = true;
      latest.current.onCancel?.();
    },
    fix: () => whole.current?.querySelector<HTMLElement>(".quick-fix")?.click(),
    travel: props.onTravel,
  }));

  useEffect(loadCodeEditor, []);
  useLayoutEffect(() => {
    if (autoFocus) plain.current?.select();
    if (autoFocus) plain.current?.focus({ preventScroll: true });
  }, [autoFocus]);
  const ready = editor || composed === undefined ? module : undefined;
  useLayoutEffect(() => {
    if (!ready) return;
    const created = ready.createCodeEditor(mount.current!, latest.current.value, host);
    const box = plain.current;
    if (box && box === document.activeElement) created.focus(box.selectionStart, box.selectionEnd);
    setEditor(created);
    return created.destroy;
  }, [ready, host]);
  useLayoutEffect(() => editor?.setCode(value), [editor, value]);
  useLayoutEffect(() => editor?.setProblems(problems), [editor, problems]);
  useLayoutEffect(() => {
    editor?.setAttributes(
      { "aria-label": label, "aria-description": help, "aria-invalid": String(invalid) },
      placeholder,
    );
  }, [editor, label, help, invalid, placeholder]);

  const onPlainKey = (event: KeyboardEvent): void => {
    const fixes = event.key === "." ? event.ctrlKey || event.metaKey : event.key === "Enter" && event.altKey;
    if (!fixes && (event.shiftKey || (event.key !== "Enter" && event.key !== "Escape"))) return;
    event.preventDefault();
    event.stopPropagation();
    if (fixes) host.fix();
    else if (event.key === "Enter") host.commit();
    else host.cancel();
  };
  const onFocus = ({ target }: FocusEvent): void => setTyping(mount.current!.contains(target));
  const onBlur = ({ currentTarget, relatedTarget }: FocusEvent): void => {
    setTyping(false);
    const { onCommit, onLeave = onCommit } = latest.current;
    if (!currentTarget.contains(relatedTarget) && !settled.current) onLeave?.(typed.current);
    settled.current = false;
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the focus enter and leave the controls inside it.
    <div className="expression-field" data-topic={TOPICS.expressions} ref={whole} onFocus={onFocus} onBlur={onBlur}>
      <div className="input code-box" data-invalid={invalid}>
        <div className="code-mount" ref={mount} />
        {!editor && (
          <textarea
            ref={plain}
            rows={1}
            spellCheck={false}
            aria-label={label}
            placeholder={placeholder}
            value={composed ?? value}
            onChange={({ target }) => (composed === undefined ? host.change(target.value) : setComposed(target.value))}
            onCompositionStart={() => setComposed(value)}
            onCompositionEnd={({ currentTarget }) => {
              host.change(currentTarget.value);
              setComposed(undefined);
            }}
            onKeyDown={onPlainKey}
          />
        )}
        {isSaid && (
          <span className="code-said" aria-hidden>
            <Words words={words} />
          </span>
        )}
        {children}
      </div>
      {props.hidesChange && <ChangedElsewhere {...props.hidesChange} />}
      <ProblemList problems={problems} draft={{ code: value, onChange: props.onFix ?? host.change }} />
      {footer}
    </div>
  );
}
