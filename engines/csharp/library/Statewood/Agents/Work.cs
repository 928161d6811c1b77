#nullable enable

namespace Statewood
{
    using System.ComponentModel;
    using System.Threading;
    using System.Threading.Tasks;
    using Statewood.Internal;

    /// <summary>
    /// What a task's method returns. Return a <see cref="Statewood.Status"/> to be called again in each tick while that is
    /// <c>Running</c>. Or return a <c>Task</c>, a <c>Task&lt;bool&gt;</c> or a <c>Task&lt;Status&gt;</c>, whose result the agent takes in
    /// the first tick after it has completed.
    /// </summary>
    public readonly struct Work
    {
        private Work(Status status, Task? task) => (Status, Task) = (status, task);

        internal Status Status { get; }

        internal Task? Task { get; }

        /// <summary>For a task that is polled.</summary>
        public static implicit operator Work(Status status) => new Work(status, null);

        /// <summary>For a task that is awaited. It fails if it gives <c>false</c> or <c>Failure</c>, or if it throws.</summary>
        public static implicit operator Work(Task task) => new Work(default, task);
    }

    /// <summary>One run of a task. It may be kept: once the run has ended, it does nothing. Use it on the game's thread.</summary>
    public readonly struct TaskRun
    {
        /// <summary>For generated code.</summary>
        [EditorBrowsable(EditorBrowsableState.Never)]
        public TaskRun(Agent agent, int node, int handle) => (Agent, Node, Handle) = (agent, node, handle);

        /// <summary>The agent that runs it.</summary>
        public Agent Agent { get; }

        /// <summary>This is the first call of this run, or the first since the agent was restored.</summary>
        public bool IsStarting => (Handle & TaskBits.Fresh) != 0;

        /// <summary>This is the first call since the agent was restored, and the run began before the save.</summary>
        public bool IsResuming => (Handle & TaskBits.Restored) != 0;

        /// <summary>The agent's seconds since the run began.</summary>
        public double Time => Agent.TimeOf(this);

        /// <summary>It is cancelled if the graph leaves the task before that has ended. The token may go to any thread.</summary>
        public CancellationToken Token => Agent.TokenOf(this);

        internal int Node { get; }

        internal int Handle { get; }

        /// <summary>Ends the run, for when the game hears of its end through a callback. The first result stands.</summary>
        public void Finish(Status result = Status.Success) => Agent.FinishRun(this, result);
    }
}
