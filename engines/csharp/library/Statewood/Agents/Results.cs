#nullable enable

namespace Statewood
{
    using System.Collections.Generic;
    using Statewood.Internal;

    /// <summary>How an agent or a task stands.</summary>
    public enum Status
    {
        /// <summary>It has ended well.</summary>
        Success = 1,

        /// <summary>It has ended badly.</summary>
        Failure = 2,

        /// <summary>It goes on.</summary>
        Running = 3,

        /// <summary>The game has stopped the agent, or has not started it. A task cannot answer with this.</summary>
        Stopped = 4,
    }

    /// <summary>What came of a <c>GoTo</c>.</summary>
    public enum GoToResult
    {
        /// <summary>The agent is in the state.</summary>
        Moved,

        /// <summary>A transition holds the agent where it is.</summary>
        Held,

        /// <summary>The <c>canExit</c> of an active state is false.</summary>
        CanExit,

        /// <summary>The <c>canEnter</c> of a state on the way is false.</summary>
        CanEnter,

        /// <summary>A state on the way is cooling down.</summary>
        Cooldown,

        /// <summary>A claim has no free place, or its key is null.</summary>
        Claim,

        /// <summary>No child of a state on the way can be entered.</summary>
        NoChild,

        /// <summary>The agent has ended.</summary>
        Ended,

        /// <summary>The agent is in a tick, so the move is tried when that has ended.</summary>
        Queued,
    }

    /// <summary>One change of the active states. The lists are used again, so copy what you keep.</summary>
    public readonly struct StateChange
    {
        internal StateChange(IReadOnlyList<string> exited, IReadOnlyList<string> entered) => (Exited, Entered) = (exited, entered);

        /// <summary>The ids of the states that were left, innermost first.</summary>
        public IReadOnlyList<string> Exited { get; }

        /// <summary>The ids of the states that were entered, outermost first.</summary>
        public IReadOnlyList<string> Entered { get; }
    }

    /// <summary>A part of a snapshot that could not be restored as it was.</summary>
    public sealed class Mismatch
    {
        internal Mismatch(string code, string? node, string message) => (Code, Node, Message) = (code, node, node == null ? message : $"{node}: {message}");

        /// <summary>The kind of problem, such as <c>no-longer-fits</c>. It is the same in every engine.</summary>
        public string Code { get; }

        /// <summary>The id of the node that it concerns, if any.</summary>
        public string? Node { get; }

        /// <summary>What happened, for people.</summary>
        public string Message { get; }

        /// <inheritdoc/>
        public override string ToString() => Message;
    }
}
