#nullable enable

namespace Statewood.Internal
{
    using System.Collections.Generic;

    /// <summary>One agent's events.</summary>
    internal sealed class Inbox
    {
        public readonly List<Message> Waiting = new List<Message>();
        public readonly Queue<Message> Raised = new Queue<Message>();
        public Message? LastRaised;
        public HashSet<string>? Overflowed;

        /// <summary>While a tick goes through the list: how many it has looked at, and how many of those keep their place.</summary>
        public int Next, Kept;

        /// <summary>One burst of events must not cost memory for ever.</summary>
        private const int MostSpare = 32;

        private int taken, spareCount;
        private Message? current, spare;

        public Message Make(EventType type)
        {
            Message message = spare ?? new Message();
            if (spare != null) (spare, spareCount) = (spare.Next, spareCount - 1);
            message.Type = type;
            return message;
        }

        public void Recycle(Message message)
        {
            if (message.IsKept || spareCount == MostSpare) return;
            message.Clear();
            message.Next = spare;
            (spare, spareCount) = (message, spareCount + 1);
        }

        public void BeginDelivering() => (taken, Next, Kept) = (Waiting.Count, 0, 0);

        /// <summary>The next of those that were waiting when the tick began.</summary>
        public Message? Advance()
        {
            if (current != null) Recycle(current);
            if (Next < taken) return current = Waiting[Next++];
            Waiting.RemoveRange(Kept, taken - Kept);
            return current = null;
        }

        public void KeepCurrent(double until)
        {
            if (!current!.IsBuffered) (current.IsBuffered, current.Until) = (true, until);
            Waiting[Kept++] = current;
            current = null;
        }
    }

    /// <summary>An event of <c>SendAfter</c>, with the node that asked.</summary>
    internal sealed class Delayed
    {
        public readonly Node Node;
        public readonly double Due;
        public readonly Message Message;

        public Delayed(Node node, double due, Message message) => (Node, Due, Message) = (node, due, message);
    }
}
