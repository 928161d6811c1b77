// Calls of game code: what stands in for it, what it throws, and what a recording keeps of it.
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
        /// <summary>In place of a field that an input leaves out.</summary>
        internal static readonly object Absent = new object();

        /// <summary>The graph has called <c>log</c>. Without a handler, that costs nothing.</summary>
        public event Action<string> Logged
        {
            add => Mark(Mode.Logged, (More.Logged += value) != null);
            remove => Mark(Mode.Logged, (More.Logged -= value) != null);
        }

        /// <summary>The game's object that the graph calls <c>self</c>.</summary>
        public object? Owner { get; }

        /// <summary>For generated code: nothing records the game's answers, and nothing stands in for it.</summary>
        protected bool AsksDirectly => (mode & (Mode.Watched | Mode.Previews)) == 0;

        /// <summary>For generated code: nor does anything look for destroyed objects, so the game's are taken as they are.</summary>
        protected bool ReadsInPlace => (mode & (Mode.Watched | Mode.Previews | Mode.Sweeps)) == 0;

        /// <summary>For generated code.</summary>
        protected bool IsLogged => (mode & Mode.Logged) != 0;

        private object IsQueued => extras?.IsDraining == true ? true : Absent;

        /// <summary>
        /// Runs the graph's previews in place of host functions and tasks that are not written yet. Call it before
        /// <see cref="Start"/>.
        /// </summary>
        /// <param name="names">Such as <c>nameof(CanSee)</c>. With none, every preview runs.</param>
        public void UsePreviews(params string[] names)
        {
            CheckUnstarted();
            List<Question> hosts = Tables.Questions.Where(each => each.Previews == null).ToList();
            Question Find(string name) => hosts.Find(each => each.Member == name) ?? hosts.Find(each => each.Name == name)
                ?? throw new StatewoodException("unknown-function", $"There is no host function \"{name}\".{Among(hosts.Select(each => each.Member ?? each.Name))}");
            (More.Previewed ??= new HashSet<int>()).UnionWith((names.Length == 0 ? hosts : names.Select(Find).ToList()).Select(each => each.Index));
            mode |= Mode.Previews;
        }

        /// <summary>In a host function: ends the state or the action that has called it, as <c>finish()</c> and <c>fail()</c> do.</summary>
        public void FinishCaller(Status result = Status.Success)
        {
            string word = ResultWord(result);
            CheckInCall(nameof(FinishCaller));
            Record("end", word);
            if (Caller.IsState) RunFinish(Caller.Index, (int)result);
            else if (ending == 0) ending = (int)result;
        }

        /// <summary>The agent's next random number, from 0 up to 1. It follows from the seed, and is saved with the agent.</summary>
        public double NextRandom()
        {
            if (Has(Mode.Watched)) Record("random");
            return DrawRandom();
        }

        internal void Watch(IRecorder recorder, bool isWatching)
        {
            More.Recorders = More.Recorders.Where(each => each != recorder).Concat(isWatching ? new[] { recorder } : Array.Empty<IRecorder>()).ToArray();
            Mark(Mode.Watched, More.Recorders.Length > 0);
        }

        /// <summary>For generated code: calls a host function or reads a field, by its index among the questions.</summary>
        protected abstract object? CallGame(int question, object?[] arguments);

        /// <summary>For generated code: the lists of <see cref="Borrowed"/> are no longer needed.</summary>
        protected virtual void TakeListsBack()
        {
        }

        /// <summary>For generated code.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected internal bool IsSupplied(int host) => (mode & Mode.Previews) == 0 || !extras!.Previewed!.Contains(host);

        /// <summary>For generated code in a scenario: whether the call is answered. If so, the answer waits for the call.</summary>
        protected bool OfferCall(int host, params object?[] arguments)
        {
            try
            {
                if (!More.StandIn!.TryAnswer(Tables.Questions[host].Name, arguments, out object? answer)) return false;
                More.Offered = () => answer;
            }
            catch (Exception thrown)
            {
                More.Offered = () => throw thrown;
            }
            return true;
        }

        /// <summary>For generated code: the slow way to call a host function, for an agent that is recorded or has previews.</summary>
        protected object? AskGame(int index, params object?[] arguments)
        {
            Question question = Tables.Questions[index];
            return Answer(question, arguments, TakeOffered() is Func<object?> offered ? () => FitAnswer(question, offered()) : () => CallGame(index, arguments));
        }

        /// <summary>For generated code: likewise for a field. Where previews stand in, an object may be its name.</summary>
        protected object? AskField(int at, int index, object? holder)
        {
            place = at;
            Question field = Tables.Questions[index];
            object?[] arguments = { holder };
            if (!Has(Mode.Previews) || !(holder is string name) || OfferField(index, arguments)) return AskGame(index, arguments);
            return field.Returns!.Decode(field.Previews!.TryGetValue(name, out object? preview) ? preview : field.Blank, each => each);
        }

        /// <summary>For generated code.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected object? AskOwner(int at) => ReadsInPlace ? Owner : AskOwnerSlowly(at);

        /// <summary>For generated code: the game's list until the call ends, without garbage. It is copied if game code may change it meanwhile.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected Items<T> Borrowed<T, TItem>(ref Items<T>? lent, IReadOnlyList<T>? answer, bool mayChange) where TItem : T
        {
            if (!mayChange && !Has(Mode.Sweeps) && answer is T[] array) return Items<T>.Window(ref lent, array);
            mode |= Mode.HasLent;
            return Items<T>.Lend<TItem>(ref lent, answer);
        }

        /// <summary>For generated code.</summary>
        protected void ReportThrown(int at, Exception thrown) => ReportThrown(Tables.Places[at], thrown);

        /// <summary>For generated code.</summary>
        protected void ReportLimit(int at, string limit) => Report(Tables.Places[at], "game-threw", limit == "too-many-items"
            ? "A list or a map can have at most 65,536 items. Remove those that are no longer needed."
            : "The loops of one tick can take at most 10,000,000 turns. Loop over fewer items.");

        /// <summary>For generated code.</summary>
        protected void WriteLog(params object?[] values)
        {
            string text = string.Join(" ", values.Select(Ops.Print));
            try
            {
                extras!.Logged?.Invoke(text);
                RecordHook("onLog", text, null);
            }
            catch (Exception thrown)
            {
                RecordHook("onLog", text, thrown);
                throw;
            }
        }

        /// <summary>For generated code: Mulberry32.</summary>
        protected double DrawRandom()
        {
            unchecked
            {
                uint state = (uint)(random += 0x6D2B79F5), mixed = (state ^ (state >> 15)) * (state | 1);
                mixed ^= mixed + (mixed ^ (mixed >> 7)) * (mixed | 61);
                return (mixed ^ (mixed >> 14)) / 4294967296.0;
            }
        }

        /// <summary>For generated code: a result whose last digit differs between platforms, so a recording keeps it.</summary>
        protected double NoteMath(string name, double argument, double result)
        {
            if (Has(Mode.Watched)) Record("math", name, new object[] { argument }, result);
            return result;
        }

        /// <summary>For generated code: likewise, with two arguments.</summary>
        protected double NoteMath<T>(string name, T first, T second, double result)
        {
            if (Has(Mode.Watched)) Record("math", name, new object?[] { first, second }, result);
            return result;
        }

        private static object? FitAnswer(Question question, object? answer) => question.Returns == null ? null : Fit(question.Returns, answer, question.Name);

        private bool OfferField(int index, object?[] arguments) => extras!.StandIn != null && OfferCall(index, arguments);

        private Func<object?>? TakeOffered()
        {
            Func<object?>? offered = extras?.Offered;
            if (offered != null) extras!.Offered = null;
            return offered;
        }

        private object? AskOwnerSlowly(int at)
        {
            if (Owner == null && Has(Mode.Previews)) return "self";
            object? owner = null;
            try
            {
                owner = UnlessDestroyed(Owner);
            }
            catch (Exception thrown)
            {
                ReportThrown(at, thrown);
            }
            if (Has(Mode.Watched)) Record("answer", "self", Array.Empty<object>(), Tables.Places[at].Node.Id, 0, owner);
            return owner;
        }

        /// <summary>Records what the game answers or throws.</summary>
        private object? Answer(Question question, object?[] arguments, Func<object?> ask)
        {
            string node = Caller.Id;
            try
            {
                object? answer = ask();
                Record("answer", question.Name, arguments, node, 0, question.Returns == null ? Absent : answer);
                return answer;
            }
            catch (Exception thrown)
            {
                Record("answer", question.Name, arguments, node, 0, Absent, thrown.Message);
                throw;
            }
        }

        private void ReportThrown(Place at, Exception thrown) => Report(at, "game-threw", thrown.Message, thrown);

        private void CheckInCall(string name)
        {
            if (!Has(Mode.Busy)) throw new StatewoodException("outside-call", $"{name} speaks for the node that is calling, so it works only inside a host function or a task.");
        }

        private void Record(string kind, params object?[] fields)
        {
            if (!Has(Mode.Watched)) return;
            foreach (IRecorder recorder in extras!.Recorders) recorder.Take(kind, fields);
        }

        private void RecordHook(string hook, string? result, Exception? thrown)
        {
            if (Has(Mode.Watched)) Record("hook", hook, Caller.Id, 0, result ?? Absent, thrown?.Message ?? Absent);
        }

        private void RecordEvent(string kind, Message message)
        {
            if (!Has(Mode.Watched)) return;
            var payload = new object?[message.Count];
            for (int at = 0; at < payload.Length; at++)
            {
                (Parameter field, object? value) = message.FieldAt(at, Tables);
                payload[at] = new[] { field.Name, value };
            }
            Record(kind, message.Type.Name, payload.Length > 0 ? payload : Absent);
        }
    }
}
