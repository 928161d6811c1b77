#nullable enable

namespace Statewood
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using Statewood.Internal;

    public abstract partial class Agent
    {
        /// <summary>The agent as JSON, which every engine can restore, even after the graph has been edited.</summary>
        /// <param name="saveRef">Gives an id for one of the game's objects. Without one, the object is restored as null.</param>
        public string Save(Func<object, string?>? saveRef = null)
        {
            CheckStarted();
            if (Has(Mode.Busy)) throw new StatewoodException("inside-hook", "An agent cannot be saved in the middle of its own tick. Save it when the tick has returned.");
            Sweep();
            return Json.Write(new Capture(this, new SavedValues(saveRef)).Snapshot());
        }

        /// <summary>Carries on from a snapshot, in place of <see cref="Start"/>. No <c>enter</c> runs for the states that were active.</summary>
        /// <param name="snapshot">What <see cref="Save"/> gave, in this engine or another.</param>
        /// <param name="restoreRef">Gives the game's object for an id.</param>
        /// <param name="group">The group that ticks it.</param>
        /// <param name="squad">Those with whom it shares variables and claims. By default, its group.</param>
        /// <param name="renamed">New ids and names by their old ones, where the graph's <c>formerly</c> does not say.</param>
        /// <returns>What no longer fits the graph, and was left out.</returns>
        /// <exception cref="StatewoodException">The snapshot is damaged. The agent can still be started.</exception>
        public IReadOnlyList<Mismatch> Restore(
            string snapshot, Func<string, object?>? restoreRef = null, Group? group = null, Squad? squad = null, IReadOnlyDictionary<string, string>? renamed = null)
        {
            CheckUnstarted();
            var reader = new SnapshotReader(restoreRef);
            JsonObject saved = reader.ReadAgent(snapshot);
            // Those of other members are newer than what was saved.
            var inUse = new HashSet<Cell>(Tables.Shared.Length == 0 ? Enumerable.Empty<Cell>() : squad?.Cells ?? (group?.UsesOwnSquad == true ? group.Squad.Cells : Enumerable.Empty<Cell>()));
            var refill = new Refill(this, saved, new Renames(Tables, saved, renamed), inUse);
            Join(group, squad);
            if (group != null && saved.Child("spread") is JsonObject spread)
            {
                (More.Owed, More.Wait) = (spread.Number("owed"), spread.Int("wait"));
                group.Spread ??= new Spread();
                if (group.Count == 1) group.Spread.Turn = Math.Max(0, spread.Int("turn"));
            }
            Launch(saved, _ =>
            {
                ClearFields();
                StartFlags();
                (time, ticks, seed, random) = (saved.Number("time"), saved.Int("ticks"), saved.Int("seed"), saved.Int("random"));
                mode |= Mode.HasFinished;
                refill.All();
                Status status = StatusFor(saved["status"])!.Value;
                mode |= (status == Status.Stopped ? Mode.Ended : status == Status.Running ? 0 : (int)status) | (saved.Is("paused") ? Mode.Paused : 0);
                if (status == Status.Running) this.squad?.Add(this);
                // A root that was active alone goes on trying in its checks, as it would have.
                if (saved.Children("states").Count() <= 1) return;
                More.Kept = refill.Path;
                RunResume();
                More.Kept = null;
            });
            return refill.Mismatches(reader.LostRefs());
        }

        internal (int Seed, int Random) Generator => (seed, random);

        internal void StartNewClock(Node state, int position) => RunStartClock(state.Index, position);

        internal void TakeNewClaim(Node node) => RunTakeClaim(node.Index);

        /// <summary>For generated code.</summary>
        protected abstract void RunStartClock(int state, int position);

        /// <summary>For generated code.</summary>
        protected abstract void RunTakeClaim(int node);

        /// <summary>For generated code.</summary>
        protected abstract void RunResume();

        /// <summary>For generated code: whether the state is to stay, or to be entered above one that does.</summary>
        protected bool IsStateKept(int state) => More.Kept!.Contains(Tables.Nodes[state]);
    }
}
