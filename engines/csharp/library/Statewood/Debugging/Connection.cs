#nullable enable

namespace Statewood.Internal
{
    using System;
    using System.Collections.Concurrent;
    using System.IO;
    using System.Net.WebSockets;
    using System.Text;
    using System.Threading;
    using System.Threading.Tasks;

    /// <summary>The socket to <c>statewood edit</c> on this computer. It works on other threads, and never makes the game wait.</summary>
    internal sealed class Connection : IDisposable
    {
        /// <summary>Among the received messages: the socket has closed.</summary>
        public static readonly object Lost = new object();

        private const int RetryMilliseconds = 1000, LargestMessage = 24 << 20, MostUnsent = 4 << 20, MostUnread = 1000;

        private readonly CancellationTokenSource closing = new CancellationTokenSource();
        private readonly ConcurrentQueue<object> received = new ConcurrentQueue<object>();
        private volatile Outbox? outbox;

        public Connection(int port, string hello)
        {
            var address = new Uri($"ws://127.0.0.1:{Numbers.Print(port)}/live");
            CancellationToken token = closing.Token;
            Task.Run(() => KeepConnected(address, hello, token));
        }

        public bool IsOpen => outbox != null;

        /// <summary>False while the editor is behind.</summary>
        public bool HasRoom => outbox?.Unsent < MostUnsent;

        /// <summary>A <see cref="JsonObject"/>, <see cref="Lost"/>, or a text for the programmer.</summary>
        public bool TryReceive(out object? message) => received.TryDequeue(out message);

        public void Send(JsonObject message) => outbox?.Add(Json.Write(message));

        public void Dispose() => closing.Cancel();

        private async Task KeepConnected(Uri address, string hello, CancellationToken token)
        {
            while (!token.IsCancellationRequested)
            {
                using (var socket = new ClientWebSocket())
                using (var ending = CancellationTokenSource.CreateLinkedTokenSource(token))
                {
                    try
                    {
                        socket.Options.Proxy = null;
                        await socket.ConnectAsync(address, token).ConfigureAwait(false);
                        var opened = new Outbox();
                        opened.Add(hello);
                        outbox = opened;
                        await Task.WhenAny(opened.SendAll(socket, ending.Token), ReceiveAll(socket, ending.Token)).ConfigureAwait(false);
                    }
                    catch (Exception error) when (error is WebSocketException or OperationCanceledException or IOException)
                    {
                        // No editor is running, which is usual.
                    }
                    ending.Cancel();
                    if (IsOpen) received.Enqueue(Lost);
                    outbox = null;
                }
                await Task.WhenAny(Task.Delay(RetryMilliseconds, token)).ConfigureAwait(false);
            }
        }

        private async Task ReceiveAll(ClientWebSocket socket, CancellationToken token)
        {
            var buffer = new ArraySegment<byte>(new byte[1 << 14]);
            using var message = new MemoryStream();
            while (message.Length <= LargestMessage)
            {
                WebSocketReceiveResult part = await socket.ReceiveAsync(buffer, token).ConfigureAwait(false);
                if (part.MessageType == WebSocketMessageType.Close)
                {
                    if ((int?)part.CloseStatus == 4000) received.Enqueue($"The editor refused this game: {part.CloseStatusDescription}");
                    return;
                }
                message.Write(buffer.Array!, 0, part.Count);
                if (!part.EndOfMessage) continue;
                Take(Encoding.UTF8.GetString(message.ToArray()));
                message.SetLength(0);
            }
        }

        private void Take(string text)
        {
            try
            {
                // An editor asks for the list twice a second, even of a game that is stopped in a debugger.
                if (Json.Parse(text) is JsonObject request && (received.Count < MostUnread || !(request["type"] is "list"))) received.Enqueue(request);
            }
            catch (FormatException)
            {
                // The protocol says to ignore it.
            }
        }

        private sealed class Outbox
        {
            private readonly ConcurrentQueue<byte[]> messages = new ConcurrentQueue<byte[]>();
            private readonly SemaphoreSlim waiting = new SemaphoreSlim(0);
            private int unsent;

            public int Unsent => Volatile.Read(ref unsent);

            public void Add(string text)
            {
                byte[] bytes = Encoding.UTF8.GetBytes(text);
                Interlocked.Add(ref unsent, bytes.Length);
                messages.Enqueue(bytes);
                waiting.Release();
            }

            public async Task SendAll(ClientWebSocket socket, CancellationToken token)
            {
                while (true)
                {
                    await waiting.WaitAsync(token).ConfigureAwait(false);
                    messages.TryDequeue(out byte[]? bytes);
                    await socket.SendAsync(new ArraySegment<byte>(bytes!), WebSocketMessageType.Text, true, token).ConfigureAwait(false);
                    Interlocked.Add(ref unsent, -bytes!.Length);
                }
            }
        }
    }
}
