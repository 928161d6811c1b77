#nullable enable

namespace Statewood.Internal
{
    using System;
    using System.Collections.Generic;

    /// <summary>The bits of an agent's mode. Those up to <see cref="Suspended"/> are the compiler's.</summary>
    internal static class Mode
    {
        public const int Ended = 3, Paused = 4, PassedOver = 8, Removed = 16, Watched = 32, HasListeners = 64, HasEvents = 128;
        public const int HasRaised = 256, HasOwned = 512, HasFinished = 1024, Suspended = 4096;

        /// <summary>A call into the agent is under way.</summary>
        public const int Busy = 1 << 13;

        /// <summary>That call has errors to report, calls to make, or counts to clear.</summary>
        public const int Pending = 1 << 14;
        public const int Unstarted = 1 << 15, Logged = 1 << 16, Previews = 1 << 17;

        /// <summary>The engine may destroy objects that it holds.</summary>
        public const int Sweeps = 1 << 18;
        public const int GivenUp = 1 << 19, WatchingLoop = 1 << 20;

        /// <summary>It is going through its list of waiting events.</summary>
        public const int Delivering = 1 << 21;

        /// <summary>It is in its squad's list, from which one that has ended is taken only now and then.</summary>
        public const int Listed = 1 << 22;
        public const int HasLent = 1 << 23;

        public const int Still = Ended | Paused | Suspended;
    }

    /// <summary>All that most agents never need, so that they stay small.</summary>
    internal sealed class Extras
    {
        public Action<string>? Logged;
        public Action<AgentException>? Failed;
        public Action<StateChange>[] Listeners = Array.Empty<Action<StateChange>>();
        public IRecorder[] Recorders = Array.Empty<IRecorder>();
        public Func<object, bool>? IsDestroyed;
        public HashSet<int>? Previewed;
        public IStandIn? StandIn = null;
        public Func<object?>? Offered;
        public string? Start;
        public Tuned? Tuned;

        public List<AgentException>? Errors;
        public Queue<Action>? Queued;
        public bool IsDraining;
        public int Steps, RefusedBy, RefusedTransition;
        public List<Node>? Looping;
        public Changes? Changes;
        public HashSet<Node>? Kept;

        public Inbox? Inbox;
        public List<(Node State, List<Delayed> Events)>? Delayed;
        public List<Awaited>? Awaited;

        public Cell[] Cells = Array.Empty<Cell>();
        public List<(string Claim, Key Key)>? Holds;

        /// <summary>Only if its squad is not the group's own.</summary>
        public Group? Group;

        /// <summary>In a group that spreads its ticks: the seconds that it is owed, and the calls to sit out, or -1.</summary>
        public double Owed;
        public int Wait = -1;
    }

    /// <summary>The graph as an attached editor has tuned it, and the first values of its blackboard.</summary>
    internal sealed class Tuned
    {
        public readonly string Source;
        public readonly (Variable Variable, object? Value)[] Values;

        public Tuned(string source, (Variable, object?)[] values) => (Source, Values) = (source, values);
    }

    /// <summary>Hears all that reaches an agent from outside, as the kind and the fields of a trace's input.</summary>
    internal interface IRecorder
    {
        void Take(string kind, object?[] fields);
    }

    /// <summary>Plays the game's part in a scenario.</summary>
    internal interface IStandIn
    {
        /// <summary>False leaves it to the preview.</summary>
        bool TryAnswer(string name, object?[] arguments, out object? answer);
    }
}
