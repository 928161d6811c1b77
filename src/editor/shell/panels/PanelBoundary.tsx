import { Component, type ReactNode } from "react";
import { messageOf } from "../../../common/errors.ts";
import { useDocument } from "../../project/document/store.ts";
import { t } from "../../text/text.ts";
import { Button } from "../../ui/Button.tsx";

interface BoundaryState {
  failure: string | undefined;
}

/** Keeps a crash inside one panel, which tries again when the graph or the selection changes. */
export class PanelBoundary extends Component<{ children: ReactNode }, BoundaryState> {
  override state: BoundaryState = { failure: undefined };
  #unsubscribe: (() => void) | undefined;

  static getDerivedStateFromError(error: unknown): BoundaryState {
    return { failure: messageOf(error) };
  }

  readonly #retry = (): void => {
    if (this.state.failure !== undefined) this.setState({ failure: undefined });
  };

  override componentDidMount(): void {
    this.#unsubscribe = useDocument.subscribe(this.#retry);
  }

  override componentWillUnmount(): void {
    this.#unsubscribe?.();
  }

  override render(): ReactNode {
    if (this.state.failure === undefined) return this.props.children;
    return (
      <div className="panel-crash" role="alert">
        <strong>{t("panel.crashed")}</strong>
        <span className="faint">{this.state.failure}</span>
        <Button onClick={this.#retry}>{t("panel.retry")}</Button>
      </div>
    );
  }
}
