#nullable enable

namespace Statewood.Internal
{
    using System.Threading;
    using System.Threading.Tasks;

    /// <summary>A task's handle is 0, or these bits below a serial number. So a task that is polled needs no object.</summary>
    internal static class TaskBits
    {
        public const int Outcome = 3, Fresh = 4, Restored = 8, Awaiting = 16, HasAwaited = 32, Live = 64, SerialShift = 7;
    }

    /// <summary>What a run has if it is awaited, or if its token was asked for.</summary>
    internal sealed class Awaited
    {
        public int Serial;
        public Task? Task;
        public CancellationTokenSource? Source;
    }
}
