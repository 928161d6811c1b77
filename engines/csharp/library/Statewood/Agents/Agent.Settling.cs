// The limits on immediate transitions and raised events.
#nullable enable

namespace Statewood
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using Statewood.Internal;

    public abstract partial class Agent
    {
        private const int MostSettleSteps = 1000, MostCallSteps = 100000, FreeSteps = 10;

        /// <summary>For generated code.</summary>
        protected bool HasGivenUp => (mode & Mode.GivenUp) != 0;

        /// <summary>For generated code.</summary>
        protected bool IsWatchingLoop => (mode & Mode.WatchingLoop) != 0;

        /// <summary>For generated code: how many steps this settle may take.</summary>
        protected int BeginSettle() => Has(Mode.Pending) ? Math.Min(MostSettleSteps, FreeSteps + Math.Max(0, MostCallSteps - More.Steps)) : MostSettleSteps;

        /// <summary>For generated code.</summary>
        protected void WatchLoop() => mode |= Mode.WatchingLoop;

        /// <summary>For generated code.</summary>
        protected void NoteLooping(int state)
        {
            List<Node> looping = More.Looping ??= new List<Node>();
            if (!looping.Contains(Tables.Nodes[state])) looping.Add(Tables.Nodes[state]);
        }

        /// <summary>For generated code.</summary>
        protected void GiveUpSettle(int most)
        {
            mode |= Mode.GivenUp | Mode.Pending;
            if (More.Errors?.Exists(error => error.Code == "endless-loop") == true) return;
            List<Node> looping = More.Looping ?? new List<Node> { Tables.Root };
            string names = string.Join(", ", looping.Select(state => $"\"{state.Id}\""));
            string limit = most < MostSettleSteps ? "100,000" : "1,000";
            Report(new Place(looping[0], ""), "endless-loop", $"The agent had not settled after {limit} steps, so it stays where it is. Look for a loop of immediate transitions or raised events in {names}.");
        }

        /// <summary>For generated code.</summary>
        protected void EndSettle(int steps)
        {
            if (steps <= FreeSteps && !Has(Mode.GivenUp | Mode.WatchingLoop)) return;
            if (HasGivenUp) Inbox.Raised.Clear();
            More.Steps += Math.Max(0, steps - FreeSteps);
            More.Looping = null;
            mode = (mode | Mode.Pending) & ~Mode.WatchingLoop;
        }
    }
}
