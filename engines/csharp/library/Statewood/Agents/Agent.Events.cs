// The events that wait for the next tick, and those that are raised or delayed.
#nullable enable

namespace Statewood
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Runtime.CompilerServices;
    using Statewood.Internal;

    public abstract partial class Agent
    {
        /// <summary>For generated code: the event that is being delivered.</summary>
        protected Message? currentEvent;

        private const int MostWaiting = 65536, MostDelayed = 1000000;

        /// <summary>With this many waiting it is not about to tick, so it takes only what its graph can handle.</summary>
        private const int ShortInbox = 256;
        private const double Tolerance = 1e-6;

        /// <summary>Mostly one event waits, with no payload. This is one more than its index, so that the agent needs no list.</summary>
        private short loneEvent, takenEvent;

        internal Inbox Inbox => More.Inbox ??= new Inbox();

        /// <summary>Sends an event by its name. It is delivered in the next tick.</summary>
        public void Send(string name, params (string Field, object? Value)[] payload) => PostMessage(ToMessage(name, payload));

        /// <summary>Raises an event, which is delivered before the tick ends. It is for host functions and tasks.</summary>
        public void Raise(string name, params (string Field, object? Value)[] payload)
        {
            Message message = ToMessage(name, payload);
            if (Status != Status.Running) return;
            RecordEvent("raise", message);
            RaiseMessage(message);
        }

        /// <summary>In a host function or a task: sends an event later, unless the calling state has been left by then.</summary>
        public void SendAfter(double seconds, string name, params (string Field, object? Value)[] payload)
        {
            CheckSeconds(seconds);
            Message message = ToMessage(name, payload);
            CheckInCall(nameof(SendAfter));
            if (IsRunning(Caller.State)) Delay(Caller.State, new Delayed(Caller, time + seconds, message));
        }

        /// <summary>All that wait, as the list.</summary>
        internal List<Message> WaitingEvents()
        {
            if (loneEvent > 0) Inbox.Waiting.Add(Inbox.Make(Tables.Events[loneEvent - 1]));
            loneEvent = 0;
            return Inbox.Waiting;
        }

        internal void Delay(Node state, Delayed delayed)
        {
            List<(Node State, List<Delayed> Events)> all = More.Delayed ??= new List<(Node, List<Delayed>)>();
            if (DelayedIn(state.Index) < 0) all.Add((state, new List<Delayed>()));
            List<Delayed> events = all[DelayedIn(state.Index)].Events;
            if (events.Count >= MostDelayed) throw new StatewoodException("too-many-callbacks", $"\"{state.Id}\" has 1,000,000 delayed events already. Ask for each only once.");
            int at = events.Count;
            while (at > 0 && events[at - 1].Due > delayed.Due) at--;
            events.Insert(at, delayed);
            mode |= Mode.HasOwned;
        }

        internal Message ToMessage(string name, (string Field, object? Value)[] payload)
        {
            if (string.IsNullOrEmpty(name)) throw new StatewoodException("wrong-type", "An event needs a name.");
            Message message = NewMessage(name);
            foreach ((string field, object? given) in payload)
            {
                int index = Tables.PayloadField(field);
                if (index >= 0) message.WithBoxed(index, Tables.PayloadFields[index].Type, Fit(Tables.PayloadFields[index].Type, given, $"{name} › {field}"));
                else CheckNoSlip(message.Type, field, payload);
            }
            return message;
        }

        /// <summary>For generated code: by the graph's enum.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected void PostPlain(int index)
        {
            const int unusual = Mode.Ended | Mode.Paused | Mode.PassedOver | Mode.Watched | Mode.HasEvents | Mode.Unstarted;
            if ((mode & unusual) == 0 && index < short.MaxValue && !Tables.Events[index].IsBuffered)
            {
                loneEvent = (short)(index + 1);
                mode |= Mode.HasEvents;
            }
            else PostMessage(NewMessage(index));
        }

        /// <summary>For generated code: by the graph's enum.</summary>
        protected Message NewMessage(int index) => Inbox.Make(Tables.Events[index]);

        /// <summary>For generated code.</summary>
        protected Message NewMessage(string name) => Inbox.Make(Tables.EventNamed(name));

        /// <summary>For generated code.</summary>
        protected internal void PostMessage(Message message)
        {
            CheckStarted();
            Inbox inbox = Inbox;
            int waiting = WaitingEvents().Count;
            // A tick under way leaves the events that it delivers in the list until it has been through them all.
            if (waiting >= ShortInbox && Has(Mode.Delivering)) waiting -= inbox.Next - inbox.Kept;
            bool isUnwanted = (Has(Mode.Paused | Mode.PassedOver) || waiting >= ShortInbox) && !message.Type.IsHandled;
            if (Has(Mode.Ended) || isUnwanted) inbox.Recycle(message);
            else if (waiting >= MostWaiting) ReportOverflow(message.Type.Name);
            else
            {
                RecordEvent("send", message);
                inbox.Waiting.Add(message);
                mode |= Mode.HasEvents;
            }
        }

        /// <summary>For generated code.</summary>
        protected void RaiseMessage(Message message)
        {
            // With more than these, the next settle is sure to give up, report it, and discard the rest.
            if (Inbox.Raised.Count <= MostSettleSteps) Inbox.Raised.Enqueue(message);
            mode |= Mode.HasRaised;
        }

        /// <summary>For generated code.</summary>
        protected Message? NextRaised()
        {
            Inbox inbox = Inbox;
            if (inbox.LastRaised != null) inbox.Recycle(inbox.LastRaised);
            if (inbox.Raised.Count == 0) mode &= ~Mode.HasRaised;
            return inbox.LastRaised = inbox.Raised.Count > 0 ? inbox.Raised.Dequeue() : null;
        }

        /// <summary>For generated code: counts the events that wait, as a tick begins.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected void TakeWaiting()
        {
            (takenEvent, loneEvent) = (loneEvent, 0);
            if (takenEvent > 0) mode &= ~Mode.HasEvents;
            else
            {
                Inbox.BeginDelivering();
                mode |= Mode.Delivering;
            }
        }

        /// <summary>For generated code.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected Message? NextWaiting()
        {
            int taken = takenEvent;
            takenEvent = 0;
            return taken > 0 ? GraphTables.PlainEvents[taken - 1] : Has(Mode.Delivering) ? NextListed() : null;
        }

        /// <summary>For generated code: the latest event keeps its place.</summary>
        protected void KeepWaiting(double until)
        {
            if (Has(Mode.Delivering)) Inbox.KeepCurrent(until);
        }

        /// <summary>For generated code: sends the state's delayed events that are due.</summary>
        protected void SendDelayed(int state)
        {
            if (DelayedIn(state) < 0) return;
            List<Delayed> events = extras!.Delayed![DelayedIn(state)].Events;
            int due = 0;
            for (; due < events.Count && time >= events[due].Due - Tolerance; due++)
            {
                place = ~state;
                PostMessage(events[due].Message);
                RecordHook("after", null, null);
            }
            events.RemoveRange(0, due);
        }

        /// <summary>For generated code: the state is exiting.</summary>
        protected void DropDelayed(int state)
        {
            if (DelayedIn(state) >= 0) extras!.Delayed!.RemoveAt(DelayedIn(state));
            if (!(extras?.Delayed?.Count > 0)) mode &= ~Mode.HasOwned;
        }

        private int DelayedIn(int state)
        {
            for (int at = 0; at < extras?.Delayed?.Count; at++)
                if (extras.Delayed[at].State.Index == state) return at;
            return -1;
        }

        private Message? NextListed()
        {
            Inbox inbox = Inbox;
            while (inbox.Advance() is Message message)
                if (!message.IsBuffered || time <= message.Until + Tolerance) return message;
            mode &= ~Mode.Delivering;
            if (inbox.Waiting.Count < MostWaiting) inbox.Overflowed = null;
            if (inbox.Waiting.Count == 0 && loneEvent == 0) mode &= ~Mode.HasEvents;
            return null;
        }

        private void DiscardEvents()
        {
            loneEvent = 0;
            mode &= ~(Mode.HasEvents | Mode.Delivering);
            if (extras != null) extras.Inbox = null;
        }

        /// <summary>Once for each name, or a game that sends one in each frame would get an error in each.</summary>
        private void ReportOverflow(string name)
        {
            HashSet<string> reported = Inbox.Overflowed ??= new HashSet<string>();
            if (reported.Contains(name)) return;
            if (reported.Count < 1000) reported.Add(name);
            Operate(() => Report(RootPlace(""), "too-many-events", $"65,536 events are waiting already, so \"{name}\" was dropped. Tick the agent, or stop it."));
        }

        /// <summary>A field that no event declares is left out, unless it is a slip for one that is missing.</summary>
        private void CheckNoSlip(EventType type, string field, (string Field, object? Value)[] payload)
        {
            IEnumerable<string> wanted = type.Payload.Length > 0 ? type.Payload : Tables.PayloadFields.Select(each => each.Name);
            string? meant = wanted.FirstOrDefault(name => Slips.IsSlipFor(field, name) && payload.All(given => given.Field != name));
            if (meant != null) throw new StatewoodException("near-miss", $"{type.Name} › payload: there is no field \"{field}\". Did you mean \"{meant}\"?");
        }
    }
}
