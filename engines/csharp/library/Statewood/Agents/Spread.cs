#nullable enable

namespace Statewood.Internal
{
    using System;
    using System.Collections.Generic;

    /// <summary>Whose turn it is, in a group that spreads its ticks. Each member counts down to its own, so no joining or leaving puts that off.</summary>
    internal sealed class Spread
    {
        private const int New = -1;

        /// <summary>The members that this call has ticked beyond its share.</summary>
        private readonly List<Agent> surplus = new List<Agent>();
        private readonly Dictionary<int, int> counts = new Dictionary<int, int>();
        private int period = 1, share, ticked;

        /// <summary>Goes up with each call and down with each newcomer, so that newcomers get the turns in rotation.</summary>
        public int Turn { get; set; }

        /// <summary>For a member that has ended. If it is reset, it is owed nothing and is a newcomer.</summary>
        public static void Release(Agent agent)
        {
            if (agent.ExtrasIfAny is Extras extras) (extras.Owed, extras.Wait) = (0, New);
        }

        public void BeginCall(int calls, int members) => (period, share, ticked) = (calls, (int)Math.Ceiling((double)members / calls), 0);

        /// <summary>The seconds to tick a member for in this call, or -1 if it is not its turn.</summary>
        public double Take(Agent agent, double seconds)
        {
            Extras member = agent.More;
            double owed = member.Owed + seconds;
            int wait = member.Wait == New ? NextTurn() : Math.Min(member.Wait, period - 1);
            (member.Owed, member.Wait) = wait > 0 ? (owed, wait - 1) : (0, period - 1);
            if (wait == 0 && ++ticked > share) surplus.Add(agent);
            return wait > 0 ? -1 : owed;
        }

        /// <summary>Gives the surplus the latest turns that have room. A turn only ever moves earlier, so nobody waits for longer.</summary>
        public void EndCall(List<Agent> members)
        {
            Turn = (int)((Turn + 1L) % period);
            if (surplus.Count == 0) return;
            foreach (Agent agent in members) counts[agent.More.Wait] = CountAt(agent.More.Wait) + 1;
            int wait = period - 2;
            foreach (Agent agent in surplus)
            {
                while (wait >= 0 && CountAt(wait) >= share) wait--;
                if (wait < 0) break;
                counts[wait] = CountAt(wait) + 1;
                agent.More.Wait = wait;
            }
            surplus.Clear();
            counts.Clear();
        }

        private int CountAt(int wait) => counts.TryGetValue(wait, out int count) ? count : 0;

        private int NextTurn()
        {
            int turn = Turn % period;
            Turn = (turn == 0 ? period : turn) - 1;
            return (period - turn) % period;
        }
    }
}
