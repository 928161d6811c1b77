// What the members of a squad do to each other: they share variables, hold places, and tell each other of events.
#nullable enable

namespace Statewood
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using Statewood.Internal;

    public abstract partial class Agent
    {
        /// <summary>So that naming them costs little in a squad of any size.</summary>
        private const int MostNamedHolders = 8;

        private Squad? squad;

        /// <summary>Those with whom it shares variables and claims, if any.</summary>
        public Squad? Squad => squad;

        /// <summary>The group that it started in, if any.</summary>
        public Group? Group => extras?.Group ?? squad?.Group;

        /// <summary>The active states and running tree nodes that hold a claim, in document order.</summary>
        internal List<Node> ClaimingNodes() =>
            ActiveStates().SelectMany(state => state.TreeNodes.Prepend(state)).Where(node => node.Claim != null && IsRunning(node)).ToList();

        /// <summary>For generated code. An agent that has no squad has cells of its own.</summary>
        protected internal Cell SharedCell(int index)
        {
            if (More.Cells.Length == 0) extras!.Cells = Array.ConvertAll(Tables.Shared, variable => new Cell(variable));
            return extras!.Cells[index];
        }

        /// <summary>For generated code.</summary>
        protected double OthersHolding(string claim, Key key)
        {
            double count = key.IsNone || squad == null ? 0 : squad.CountHolders(claim, key) - (IsHolding(claim, key) ? 1 : 0);
            if (AsksDirectly) return count;
            if (extras?.StandIn != null && extras.StandIn.TryAnswer("others:" + claim, Array.Empty<object>(), out object? more)) count += more as double? ?? 0;
            if (squad != null && Has(Mode.Watched)) RecordHolders(claim, key, count);
            return count;
        }

        /// <summary>For generated code: counts the agent once more among the holders.</summary>
        protected internal void HoldClaim(string claim, Key key)
        {
            if (key.IsNone) return;
            if (!IsHolding(claim, key)) squad?.AddHolder(claim, key, 1);
            (More.Holds ??= new List<(string, Key)>()).Add((claim, key));
        }

        /// <summary>For generated code: counts the agent once less.</summary>
        protected void ReleaseClaim(string claim, Key key)
        {
            int at = IndexOfHold(claim, key);
            if (at < 0) return;
            extras!.Holds!.RemoveAt(at);
            if (!IsHolding(claim, key)) squad?.AddHolder(claim, key, -1);
        }

        /// <summary>For generated code: sends the event to each other member.</summary>
        protected void TellSquad(int at, Message message)
        {
            if (squad != null && message.Type.Name.Length > 0)
            {
                List<Tables>? warned = null;
                squad.Loops++;
                for (int index = 0; index < squad.Members.Count; index++)
                {
                    Agent member = squad.Members[index];
                    if (member == this || member.Has(Mode.Ended)) continue;
                    try
                    {
                        if (member.Tables != Tables) member.PostMessage(Translate(at, message, member, ref warned));
                        else if (message.Count == 0 && message.Type.Index >= 0) member.PostPlain(message.Type.Index);
                        else member.PostMessage(member.Inbox.Make(message.Type).WithFieldsOf(message));
                    }
                    catch (Exception thrown)
                    {
                        // One member's full inbox must not keep the event from the rest.
                        ReportThrown(at, thrown);
                    }
                }
                squad.Loops--;
            }
            Inbox.Recycle(message);
        }

        /// <summary>The event with the fields that another graph has.</summary>
        private Message Translate(int at, Message message, Agent member, ref List<Tables>? warned)
        {
            Message told = member.NewMessage(message.Type.Name);
            bool isFirst = warned?.Contains(member.Tables) != true;
            for (int index = 0; index < message.Count; index++)
            {
                (Parameter mine, object? value) = message.FieldAt(index, Tables);
                int field = member.Tables.PayloadField(mine.Name);
                if (field < 0) continue;
                DataType type = member.Tables.PayloadFields[field].Type;
                if (mine.Type.IsAssignableTo(type)) told.WithBoxed(field, type, value);
                // A field of that name may belong to another of its events.
                else if (isFirst && told.Type.IsHandled && told.Type.Payload.Contains(mine.Name))
                {
                    (warned ??= new List<Tables>()).Add(member.Tables);
                    Report(Tables.Places[at], "told-wrong-type", $"The field \"{mine.Name}\" of \"{told.Type.Name}\" is {mine.Type.Text} here, but {type.Text} for another member, who does not get it. Give it one type in both graphs.");
                }
            }
            return told;
        }

        private int IndexOfHold(string claim, Key key)
        {
            for (int at = 0; at < extras?.Holds?.Count; at++)
                if (extras.Holds[at].Claim == claim && extras.Holds[at].Key.Equals(key)) return at;
            return -1;
        }

        private bool IsHolding(string claim, Key key) => IndexOfHold(claim, key) >= 0;

        private void RecordHolders(string claim, Key key, double count)
        {
            Agent[] holders = squad!.Members.Where(each => each != this && each.IsHolding(claim, key)).Take((int)Math.Min(count, MostNamedHolders)).ToArray();
            Record("holders", claim, count, holders, key);
        }

        private void Join(Group? group, Squad? given)
        {
            Squad? joined = given ?? group?.Squad;
            if (joined != null && Tables.Shared.Length > 0) More.Cells = joined.CellsFor(Tables);
            squad = joined;
            if (group != null && joined != group.Squad) More.Group = group;
            group?.Add(this);
            StartFlags();
        }

        /// <summary>A newcomer does not see a shared flag that a member has seen already.</summary>
        private void StartFlags()
        {
            foreach (Variable variable in Tables.Shared)
                if (variable.Type.Kind == Kind.Flag) WriteField(variable.Fields[0], SharedCell(variable.Shared).Cleared);
        }

        private object FlagsSeenByOthers()
        {
            string[] seen = Tables.Shared.Where(each => each.Type.Kind == Kind.Flag && ReadVariable(each) is true && SharedCell(each.Shared).Read() is false).Select(each => each.Name).ToArray();
            return seen.Length > 0 ? seen : Absent;
        }
    }
}
