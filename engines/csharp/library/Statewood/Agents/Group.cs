#nullable enable

namespace Statewood
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Linq;
    using Statewood.Internal;

    /// <summary>
    /// Agents that are ticked together, in the order that they started. One's error does not stop the others. Groups that
    /// have no squad in common can be ticked on separate threads.
    /// </summary>
    public sealed class Group : IReadOnlyCollection<Agent>
    {
        /// <summary>Some may have been removed.</summary>
        private readonly List<Agent> members = new List<Agent>();
        private int removed, loops;
        private bool isTicking;

        /// <summary>A group with no members. An agent joins it with <c>Start(group: …)</c>.</summary>
        public Group() => Squad = new Squad(this);

        /// <summary>The squad of the members that were given no other.</summary>
        public Squad Squad { get; }

        /// <inheritdoc/>
        public int Count => members.Count - removed;

        /// <summary>Absent while every member is ticked in every call.</summary>
        internal Spread? Spread { get; set; }

        internal bool UsesOwnSquad => members.FindLastIndex(each => !each.Has(Mode.Removed) && each.Squad == Squad) >= 0;

        /// <summary>Ticks each member that is running.</summary>
        /// <param name="seconds">The time since the last call.</param>
        /// <param name="spread">Each member is ticked in one of this many calls, for all the time since its last tick.</param>
        /// <param name="only">Passes over those for which it is false. Their time stands still.</param>
        public void Tick(double seconds, int spread = 1, Func<Agent, bool>? only = null)
        {
            Agent.CheckSeconds(seconds);
            if (spread < 1) throw new StatewoodException("wrong-type", $"spread: expected 1 or more, but found {Numbers.Print(spread)}.");
            if (isTicking) throw new StatewoodException("inside-hook", "A group cannot be ticked in the middle of its own tick.");
            if (spread > 1) Spread ??= new Spread();
            Spread? turns = Spread;
            List<Exception>? unhandled = null;
            turns?.BeginCall(spread, Count);
            isTicking = true;
            loops++;
            for (int at = 0, count = members.Count; at < count; at++)
            {
                Agent agent = members[at];
                agent.Mark(Mode.PassedOver, false);
                if (turns != null && agent.Has(Mode.Ended)) Spread.Release(agent);
                if (agent.Has(Mode.Still | Mode.Removed)) continue;
                try
                {
                    if (only != null && !only(agent)) agent.Mark(Mode.PassedOver, true);
                    else if ((turns?.Take(agent, seconds) ?? seconds) is >= 0 and double owed) agent.Tick(owed);
                }
                catch (Exception thrown)
                {
                    (unhandled ??= new List<Exception>()).Add(thrown);
                }
            }
            turns?.EndCall(members);
            if (spread == 1 && turns != null && members.TrueForAll(each => !(each.ExtrasIfAny?.Owed > 0))) StopSpreading();
            isTicking = false;
            EndLoop(unhandled);
        }

        /// <summary>Runs the frame of each member that the last tick did not pass over.</summary>
        public void Frame(double seconds)
        {
            Agent.CheckSeconds(seconds);
            Each(seconds, (agent, given) =>
            {
                if (!agent.Has(Mode.PassedOver)) agent.Frame(given);
            });
        }

        /// <summary>Sends an event to each member. If the payload does not suit one of them, none gets it.</summary>
        public void Send(string name, params (string Field, object? Value)[] payload)
        {
            Tables? checkedFor = null;
            foreach (Agent agent in members)
            {
                if (agent.Tables != checkedFor) agent.Inbox.Recycle(agent.ToMessage(name, payload));
                checkedFor = agent.Tables;
            }
            Each((name, payload), (agent, given) => agent.Send(given.name, given.payload));
        }

        /// <summary>Stops a member, and lets go of it.</summary>
        public void Remove(Agent agent)
        {
            if (agent.Group != this) throw new StatewoodException("not-a-member", "This agent is not a member of this group.");
            if (agent.Has(Mode.Removed)) return;
            agent.Mark(Mode.Removed, true);
            removed++;
            Spread.Release(agent);
            Tidy();
            agent.Stop();
        }

        /// <summary>The members as they are now.</summary>
        public IEnumerator<Agent> GetEnumerator() => members.Where(each => !each.Has(Mode.Removed)).ToList().GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        internal void Add(Agent agent) => members.Add(agent);

        private void StopSpreading()
        {
            members.ForEach(Spread.Release);
            Spread = null;
        }

        private void Each<T>(T argument, Action<Agent, T> visit)
        {
            List<Exception>? unhandled = null;
            loops++;
            for (int at = 0, count = members.Count; at < count; at++)
            {
                try
                {
                    if (!members[at].Has(Mode.Removed)) visit(members[at], argument);
                }
                catch (Exception thrown)
                {
                    (unhandled ??= new List<Exception>()).Add(thrown);
                }
            }
            EndLoop(unhandled);
        }

        private void EndLoop(List<Exception>? unhandled)
        {
            loops--;
            Tidy();
            AgentException.ThrowFirst(unhandled);
        }

        /// <summary>Closes the gaps, if that is worth doing and nothing is going through the list.</summary>
        private void Tidy()
        {
            if (loops == 0 && removed * 4 > members.Count) removed -= members.RemoveAll(each => each.Has(Mode.Removed));
        }
    }
}
