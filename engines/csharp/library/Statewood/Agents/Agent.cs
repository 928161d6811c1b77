#nullable enable

// Each file has its usings inside the namespace, so that a game's own Task or Node cannot take the place of the library's.
namespace Statewood
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.CompilerServices;
    using Statewood.Internal;

    /// <summary>
    /// One character's run of a graph. Each built graph has a class that derives from this. An agent, with its squad and
    /// its group, belongs to one thread at a time.
    /// </summary>
    public abstract partial class Agent
    {
        /// <summary>For generated code.</summary>
        protected double time, dt;

        /// <summary>For generated code.</summary>
        protected int mode = Mode.Unstarted, ticks, seed, random, place, ending;

        private const int MostQueuedCalls = 1000;

        private Extras? extras;

        /// <summary>Refuses output that was built for another version of the library.</summary>
        protected Agent(int version, object? owner)
        {
            Owner = owner;
            if (version != Tables.Version)
                throw new StatewoodException("other-version", $"{GetType().FullName} was built by another version of statewood than the library beside it. Build it again.");
        }

        /// <summary>
        /// Game code threw, or the graph met a limit. It is raised when the call has ended. Without a handler, the call throws
        /// the first error then.
        /// </summary>
        public event Action<AgentException> Failed
        {
            add => More.Failed += value;
            remove => More.Failed -= value;
        }

        /// <summary>Whether it is running, or how it has ended.</summary>
        public Status Status => Has(Mode.Unstarted) || (mode & Mode.Ended) == Mode.Ended ? Status.Stopped : Has(Mode.Ended) ? (Status)(mode & Mode.Ended) : Status.Running;

        /// <summary>Whether <see cref="Start"/> or <see cref="Restore"/> has been called.</summary>
        public bool HasStarted => !Has(Mode.Unstarted);

        /// <summary>The seconds that it has been ticked for.</summary>
        public double Time => time;

        /// <summary>How many ticks it has had.</summary>
        public long Ticks => unchecked((uint)ticks);

        /// <summary>In a host function or a task: the seconds of the tick or the frame that is under way.</summary>
        public double DeltaTime => Has(Mode.Busy) ? dt : 0;

        /// <summary>Whether the game, or an attached editor, has paused it.</summary>
        public bool IsPaused => Has(Mode.Paused | Mode.Suspended);

        internal Tables Tables => GraphTables;

        internal Extras More => extras ??= new Extras();

        internal Extras? ExtrasIfAny => extras;

        /// <summary>For generated code.</summary>
        protected abstract Tables GraphTables { get; }

        /// <summary>Enters the first states. Values that were set before this are the ones that <see cref="Reset"/> gives it again.</summary>
        /// <param name="seed">Of its random numbers. Without one, each run differs.</param>
        /// <param name="state">The id of the state to begin in, whatever its guards say.</param>
        /// <param name="group">The group that ticks it.</param>
        /// <param name="squad">Those with whom it shares variables and claims. By default, its group.</param>
        public void Start(int? seed = null, string? state = null, Group? group = null, Squad? squad = null)
        {
            CheckUnstarted();
            if (state != null) More.Start = FindState(state).Id;
            Join(group, squad);
            this.seed = seed ?? Guid.NewGuid().GetHashCode();
            Launch(this, agent => agent.BeginRun(true));
        }

        /// <summary>Moves its time on: delivers its events, runs its states and takes its transitions.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Tick(double seconds)
        {
            int before = mode;
            if ((before & (Mode.Still | Mode.Busy | Mode.Unstarted | Mode.Watched | Mode.Sweeps)) != 0 || !IsDuration(seconds))
            {
                Advance(seconds, true);
                return;
            }
            mode = before | Mode.Busy;
            RunTick(seconds);
            EndCall();
        }

        /// <summary>Runs the <c>frame</c> of each active state, for what has to be smooth between ticks.</summary>
        public void Frame(double seconds) => Advance(seconds, false);

        /// <summary>Exits every state, and ends the agent.</summary>
        public void Stop()
        {
            if (Has(Mode.Unstarted)) return;
            Operate(() =>
            {
                if (Has(Mode.Ended)) return;
                Record("stop", IsQueued);
                RunStop();
            });
        }

        /// <summary>Starts again with the same seed and first values, as a character from a pool does.</summary>
        public void Reset()
        {
            if (Has(Mode.Removed)) throw new StatewoodException("removed-agent", "This agent was removed from its group, so nothing would tick it. Create a new one.");
            Operate(() =>
            {
                if (Has(Mode.Watched)) Record("reset", IsQueued, FlagsSeenByOthers());
                if (!Has(Mode.Ended)) RunStop();
                mode &= ~Mode.Ended;
                (time, ticks) = (0, 0);
                ClearFields();
                StartFlags();
                GiveTuning(true);
                BeginRun(false);
            });
            squad?.Joined?.Invoke(this);
        }

        /// <summary>Makes ticks and frames pass it by.</summary>
        public void Pause() => mode |= Mode.Paused;

        /// <summary>Ends a pause.</summary>
        public void Resume() => mode &= ~Mode.Paused;

        internal static void CheckSeconds(double seconds)
        {
            if (!IsDuration(seconds)) throw new StatewoodException("wrong-type", $"Expected a number of seconds that is 0 or more, but found {Numbers.Print(seconds)}.");
        }

        internal bool Has(int bits) => (mode & bits) != 0;

        internal void Mark(int bits, bool isSet) => mode = isSet ? mode | bits : mode & ~bits;

        internal void CheckStarted()
        {
            if (Has(Mode.Unstarted)) throw new StatewoodException("not-started", "This agent has not been started. Call Start or Restore first.");
        }

        /// <summary>For generated code: gives each field its first value.</summary>
        protected abstract void ClearFields();

        /// <summary>For generated code.</summary>
        protected abstract void RunStart(int first);

        /// <summary>For generated code, which keeps the seconds in <see cref="dt"/> if anything else may read them.</summary>
        protected abstract void RunTick(double dt);

        /// <summary>For generated code.</summary>
        protected abstract void RunFrame();

        /// <summary>For generated code.</summary>
        protected abstract void RunStop();

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static bool IsDuration(double seconds) => seconds >= 0 && seconds <= double.MaxValue;

        private void CheckUnstarted()
        {
            if (!Has(Mode.Unstarted)) throw new StatewoodException("started", "This agent has been started already. Call Reset to begin again, or create a new one to restore into.");
        }

        // It takes an argument in place of a closure, so that agents which start together lie together in memory.
        private void Launch<T>(T argument, Action<T> work)
        {
            mode &= ~Mode.Unstarted;
            try
            {
                BeginCall();
                work(argument);
                EndCall();
            }
            finally
            {
                squad?.Joined?.Invoke(this);
            }
        }

        private void BeginRun(bool isFirstTime)
        {
            squad?.Add(this);
            random = seed;
            GiveValues(isFirstTime);
            RunStart(extras?.Start is string id && Tables.FindNode(id) is { IsState: true } first ? first.Index : -1);
        }

        private void Advance(double seconds, bool isTick)
        {
            CheckSeconds(seconds);
            CheckStarted();
            if (Has(Mode.Busy))
            {
                EnqueueAdvance(seconds, isTick);
                return;
            }
            BeginCall();
            AdvanceNow(seconds, isTick);
            EndCall();
        }

        // Apart, since a method with a closure allocates it on every call.
        private void EnqueueAdvance(double seconds, bool isTick) => Operate(() => AdvanceNow(seconds, isTick));

        private void AdvanceNow(double seconds, bool isTick)
        {
            if (Has(Mode.Still)) return;
            if (Has(Mode.Watched)) Record(isTick ? "tick" : "frame", seconds);
            dt = seconds;
            if (isTick) RunTick(seconds);
            else RunFrame();
        }

        /// <summary>Does the work now or, if one of the agent's own hooks is asking, when the current call has ended.</summary>
        private void Operate(Action work)
        {
            CheckStarted();
            if (Has(Mode.Busy))
            {
                mode |= Mode.Pending;
                Queue<Action> queued = More.Queued ??= new Queue<Action>();
                // With more than these, the call is sure to give up, report it, and discard the rest.
                if (queued.Count <= MostQueuedCalls) queued.Enqueue(work);
                return;
            }
            BeginCall();
            work();
            EndCall();
        }

        private void BeginCall()
        {
            Sweep();
            mode |= Mode.Busy;
            dt = 0;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private void EndCall()
        {
            int after = mode;
            if ((after & (Mode.Pending | Mode.HasLent)) == 0) mode = after & ~Mode.Busy;
            else Drain();
        }

        /// <summary>Finishes a call: reports its errors, then makes the calls that its hooks queued.</summary>
        private void Drain()
        {
            List<Exception>? unhandled = null;
            if (Has(Mode.Pending))
            {
                Extras more = More;
                more.IsDraining = true;
                for (int calls = 0; ; calls++)
                {
                    HandleErrors(ref unhandled);
                    if (!(more.Queued?.Count > 0)) break;
                    mode &= ~Mode.GivenUp;
                    dt = 0;
                    if (calls < MostQueuedCalls) more.Queued.Dequeue()();
                    else
                    {
                        Report(RootPlace(""), "endless-calls", "Game code queued more than 1,000 calls into this agent in one tick, so the rest were discarded. Look for a hook that calls the agent, which runs the hook again.");
                        HandleErrors(ref unhandled);
                        more.Queued.Clear();
                    }
                }
                (more.IsDraining, more.Steps) = (false, 0);
            }
            if (Has(Mode.HasLent)) TakeListsBack();
            mode &= ~(Mode.Busy | Mode.Pending | Mode.GivenUp | Mode.HasLent);
            AgentException.ThrowFirst(unhandled);
        }

        private void HandleErrors(ref List<Exception>? unhandled)
        {
            if (!(extras!.Errors is List<AgentException> errors)) return;
            extras.Errors = null;
            foreach (AgentException error in errors)
            {
                try
                {
                    if (extras.Failed != null) extras.Failed(error);
                    else (unhandled ??= new List<Exception>()).Add(error);
                }
                catch (Exception thrown)
                {
                    (unhandled ??= new List<Exception>()).Add(thrown);
                }
            }
        }

        private Place RootPlace(string hook) => new Place(Tables.Root, hook);

        /// <summary>Keeps an error until the call has ended.</summary>
        private void Report(Place at, string code, string detail, Exception? cause = null)
        {
            (More.Errors ??= new List<AgentException>()).Add(new AgentException(this, at, code, detail, cause));
            mode |= Mode.Pending;
        }
    }
}
