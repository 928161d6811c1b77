// Which states are active, moving at the game's request, and telling listeners.
#nullable enable

namespace Statewood
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using Statewood.Internal;

    public abstract partial class Agent
    {
        /// <summary>States have been exited and entered. It is raised in the middle of a tick, so what it asks of the agent waits until that has ended.</summary>
        public event Action<StateChange> Changed
        {
            add => SetListeners(More.Listeners.Append(value));
            remove
            {
                int last = Array.LastIndexOf(More.Listeners, value);
                SetListeners(More.Listeners.Where((_, at) => at != last));
            }
        }

        /// <summary>The ids of the innermost active states.</summary>
        public IReadOnlyList<string> Leaves => ActiveLeaves().ConvertAll(leaf => leaf.Id);

        /// <summary>The way down to each of those, such as <c>Combat › Chase</c>.</summary>
        public string ActivePath => string.Join(", ", ActiveLeaves().Select(PathTo));

        /// <summary>For generated code: the first leaf, or else the root, in the graph's enum.</summary>
        protected int CurrentNumber => FirstLeaf().Number;

        /// <summary>For generated code.</summary>
        protected int RefusedBy { get => More.RefusedBy; set => More.RefusedBy = value; }

        /// <summary>For generated code.</summary>
        protected int RefusedTransition { get => More.RefusedTransition; set => More.RefusedTransition = value; }

        /// <summary>The node whose code has called the game.</summary>
        private Node Caller => place < 0 ? Tables.Nodes[~place] : Tables.Places[place].Node;

        /// <summary>Whether the state of that id is active, or the tree node is running.</summary>
        public bool IsActive(string id)
        {
            if (!(Tables.FindNode(id) is Node node)) return false;
            // Generated code does not note that a node is running if that is only for the length of one call.
            return IsRunning(node) || (!node.IsState && node.Mark < 0 && Has(Mode.Busy) && extras?.IsDraining != true && node.Contains(Caller));
        }

        /// <summary>Whether an active state has the tag.</summary>
        public bool HasTag(string tag)
        {
            foreach (int lane in Tables.Lanes)
                if (StateIn(lane) is Node state && Array.IndexOf(state.Tags, tag) >= 0) return true;
            return false;
        }

        /// <summary>The seconds since the state was entered, or 0 if it is not active. By default, the first leaf.</summary>
        public double StateTime(string? id = null) => (id == null ? FirstLeaf() : FindState(id)) is var state && IsRunning(state) ? SecondsSince(ReadMoment(state.EnteredAt)) : 0;

        /// <summary>The ticks since the state was entered, or 0 if it is not active. By default, the first leaf.</summary>
        public long StateTicks(string? id = null) => (id == null ? FirstLeaf() : FindState(id)) is var state && IsRunning(state) ? unchecked((uint)IntField(state.Ticks)) : 0;

        /// <summary>Moves to a state, as a transition would. With <paramref name="force"/>, no guard stops it.</summary>
        public GoToResult GoTo(string id, bool force = false)
        {
            Node state = FindState(id);
            GoToResult result = GoToResult.Queued;
            Operate(() =>
            {
                Record("goTo", id, force, IsQueued);
                result = Has(Mode.Ended) ? GoToResult.Ended : (GoToResult)RunGoTo(state.Index, force);
            });
            return result;
        }

        /// <summary>Gives an active state its result, for when an animation has ended. By default, each leaf.</summary>
        public void Finish(string? id = null, Status result = Status.Success)
        {
            List<Node> states = id == null ? ActiveLeaves() : new List<Node> { FindState(id) };
            string word = ResultWord(result);
            Operate(() =>
            {
                foreach (Node state in states)
                {
                    Record("finish", state.Id, word, IsQueued);
                    RunFinish(state.Index, (int)result);
                }
            });
        }

        /// <inheritdoc/>
        public override string ToString() => Status == Status.Running ? ActivePath : Status.ToString();

        internal static string WordFor(Status status) => status.ToString().ToLowerInvariant();

        internal static Status? StatusFor(object? word) => word switch
        {
            "success" => Status.Success,
            "failure" => Status.Failure,
            "running" => Status.Running,
            "stopped" => Status.Stopped,
            _ => null,
        };

        /// <summary>In document order.</summary>
        internal List<Node> ActiveStates() => Tables.Lanes.Select(StateIn).OfType<Node>().ToList();

        internal bool IsRunning(Node node) => (IntField(node.State.Lane) & ~3) == node.State.Tag && (node.IsState || IntField(node.Running) != 0);

        internal Node? StateIn(int field) => IntField(field) is int held && held != 0 ? Tables.Nodes[(held >> 2) - 1] : null;

        /// <summary>For generated code.</summary>
        protected abstract int RunGoTo(int state, bool force);

        /// <summary>For generated code.</summary>
        protected abstract void RunFinish(int state, int outcome);

        /// <summary>For generated code: by the graph's enum.</summary>
        protected bool IsStateActive(int number) => Tables.States[number] is Node state && IsRunning(state);

        /// <summary>For generated code: by the graph's enum.</summary>
        protected string IdOfState(int number) => Tables.StateIds[number];

        /// <summary>For generated code.</summary>
        protected bool IsNodeActive(string id) => Tables.FindNode(id) is Node node && IsRunning(node);

        /// <summary>For generated code.</summary>
        protected double SecondsSince(double start) => Ops.Round((time - start) * 1e6) / 1e6;

        /// <summary>For generated code: all that is active below the state is about to exit. -1 is above the root.</summary>
        protected void NoteChanging(int state)
        {
            Changes changes = More.Changes ??= new Changes();
            changes.Domains.Add(state);
            if (changes.Domains.Count > 1) return;
            changes.Before.Clear();
            foreach (int lane in Tables.Lanes)
                if (StateIn(lane) is Node active) changes.Before.Add(active);
        }

        /// <summary>For generated code: tells the listeners.</summary>
        protected void NoteChanged()
        {
            if (!(extras?.Changes is Changes changes) || changes.Domains.Count == 0) return;
            changes.Exited.Clear();
            changes.Entered.Clear();
            for (int at = changes.Before.Count - 1; at >= 0; at--)
                if (changes.Covers(changes.Before[at], Tables)) changes.Exited.Add(changes.Before[at].Id);
            foreach (int lane in Tables.Lanes)
                if (StateIn(lane) is Node active && changes.Covers(active, Tables)) changes.Entered.Add(active.Id);
            changes.Domains.Clear();
            if (changes.Exited.Count + changes.Entered.Count == 0) return;
            foreach (Action<StateChange> listener in extras.Listeners)
            {
                place = ~0;
                try
                {
                    listener(new StateChange(changes.Exited, changes.Entered));
                    RecordHook("onChange", null, null);
                }
                catch (Exception thrown)
                {
                    ReportThrown(RootPlace("onChange"), thrown);
                    RecordHook("onChange", null, thrown);
                }
            }
        }

        /// <summary>For generated code.</summary>
        protected void NoteEnded()
        {
            DiscardEvents();
            NoteChanged();
            squad?.Leave(this);
        }

        private static string PathTo(Node state) => state.Parent?.Parent == null ? state.Id : $"{PathTo(state.Parent)} › {state.Id}";

        private static string ResultWord(Status result) => result switch
        {
            Status.Success => "success",
            Status.Failure => "failure",
            _ => throw new StatewoodException("wrong-type", $"A result is Success or Failure, but this is {result}."),
        };

        private StatewoodException UnknownState(string id) =>
            new StatewoodException("unknown-state", $"There is no state \"{id}\".{Among(Tables.Nodes.Where(node => node.IsState).Select(node => node.Id))}");

        private static string Among(IEnumerable<string> names) => names.Any() ? $" The graph has: {string.Join(", ", names.Take(20))}{(names.Skip(20).Any() ? "…" : ".")}" : "";

        private Node FindState(string id) => Tables.FindNode(id) is { IsState: true } state ? state : throw UnknownState(id);

        private void SetListeners(IEnumerable<Action<StateChange>> listeners)
        {
            More.Listeners = listeners.ToArray();
            Mark(Mode.HasListeners, More.Listeners.Length > 0);
        }

        private List<Node> ActiveLeaves()
        {
            List<Node> states = ActiveStates();
            return states.Where((state, at) => at + 1 == states.Count || states[at + 1].Parent != state).ToList();
        }

        private Node FirstLeaf()
        {
            Node leaf = Tables.Root;
            while (leaf.Children.Length > 0 && StateIn(leaf.Children[0].Lane) is Node child) leaf = child;
            return leaf;
        }
    }
}
