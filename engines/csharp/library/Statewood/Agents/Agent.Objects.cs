// Objects that the engine has destroyed.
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
        /// <summary>
        /// Says whether the engine has destroyed an object. Before each call, the agent asks it about all that it holds, and
        /// <see cref="Forget"/>s those.
        /// </summary>
        public Func<object, bool>? IsDestroyed
        {
            get => extras?.IsDestroyed;
            set => Mark(Mode.Sweeps, (More.IsDestroyed = value) != null);
        }

        /// <summary>Wherever the agent holds the object it now has null, except that the object leaves its maps, kept rankings and claims.</summary>
        public void Forget(object gone) => Operate(() => ForgetNow(gone));

        internal static object? FindObject(object? value, Func<object, bool> test) =>
            value is Collection parts ? parts.FindObject(test) : value != null && test(value) ? value : null;

        internal static object? WithoutObject(object? value, object gone) =>
            value is Collection parts ? parts.WithoutObject(gone) : Ops.Same(value, gone) ? null : value;

        internal void Sweep()
        {
            if ((mode & (Mode.Sweeps | Mode.Busy | Mode.Unstarted)) != Mode.Sweeps) return;
            while (FindDestroyed(extras!.IsDestroyed!) is object gone) ForgetNow(gone);
        }

        /// <summary>For generated code: an object that the game has given.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected object? UnlessDestroyed(object? given) => (mode & Mode.Sweeps) != 0 && given != null && extras!.IsDestroyed!(given) ? null : given;

        /// <summary>For generated code: a copy of a list that the game has given.</summary>
        protected Items<object?> WithoutDestroyed(Items<object?> given)
        {
            if ((mode & Mode.Sweeps) == 0) return given;
            for (int at = 0; at < given.Count; at++)
                if (given.At(at) is object item && extras!.IsDestroyed!(item)) given.Replace(at, null);
            return given;
        }

        /// <summary>For generated code: a map that the game has given.</summary>
        protected Map<T> WithoutDestroyed<T>(Map<T> given) where T : struct
        {
            while (Has(Mode.Sweeps) && given.FindObject(extras!.IsDestroyed!) is object gone) given = given.Remove(gone);
            return given.Share();
        }

        private static object? FindIn(Message? message, Func<object, bool> test)
        {
            for (int at = 0; at < message?.Count; at++)
                if (FindObject(message.ReferenceAt(at), test) is object found) return found;
            return null;
        }

        // It runs before every tick, so it makes no garbage.
        private object? FindDestroyed(Func<object, bool> test)
        {
            object? found = null;
            foreach (int field in Tables.ObjectFields) found ??= FindObject(ReadField(field), test);
            foreach (int field in Tables.EventFields) found ??= FindIn((Message?)ReadField(field), test);
            foreach ((Variable variable, object? value) in Given) found ??= variable.Type.HoldsRefs ? FindObject(value, test) : null;
            foreach (Cell cell in extras!.Cells) found ??= FindObject(cell.Reference, test);
            for (int at = 0; at < extras.Holds?.Count; at++) found ??= FindObject(extras.Holds[at].Key.Reference, test);
            for (int at = 0; at < extras.Delayed?.Count; at++)
                foreach (Delayed each in extras.Delayed[at].Events) found ??= FindIn(each.Message, test);
            if (extras.Inbox == null) return found;
            foreach (Message message in extras.Inbox.Waiting) found ??= FindIn(message, test);
            foreach (Message message in extras.Inbox.Raised) found ??= FindIn(message, test);
            return found;
        }

        private void ForgetNow(object gone)
        {
            Record("destroyed", gone);
            foreach (Cache cache in Tables.Caches.Where(cache => cache.Totals >= 0)) DropCandidate(cache, gone);
            foreach (Variable variable in Tables.Variables.Where(each => each.Type.HoldsRefs))
                if (ReadVariable(variable) is var held && WithoutObject(held, gone) is var left && left != held) WriteVariable(variable, left);
            foreach (int field in Tables.ObjectFields) WriteField(field, WithoutObject(ReadField(field), gone));
            Given = Array.ConvertAll(Given, each => (each.Variable, each.Variable.Type.HoldsRefs ? WithoutObject(each.Value, gone) : each.Value));
            IEnumerable<Message> delayed = extras?.Delayed?.SelectMany(each => each.Events).Select(each => each.Message) ?? Enumerable.Empty<Message>();
            foreach (Message message in Tables.EventFields.Select(ReadField).OfType<Message>().Concat(Inbox.Waiting).Concat(Inbox.Raised).Concat(delayed))
                for (int at = 0; at < message.Count; at++)
                    if (message.FieldAt(at, Tables).Field.Type.HoldsRefs) message.ReferenceAt(at) = WithoutObject(message.ReferenceAt(at), gone);
            foreach (Node node in ClaimingNodes())
            {
                var key = (Key)ReadField(node.Claim!.Held)!;
                if (!Ops.Same(key.Reference, gone)) continue;
                ReleaseClaim(node.Claim.Name, key);
                WriteField(node.Claim.Held, default(Key));
            }
        }

        /// <summary>A ranking has only candidates, so the object leaves it, and its total too.</summary>
        private void DropCandidate(Cache cache, object gone)
        {
            if (!(ReadVariable(cache.Result) is Items<object?> items) || !items.Has(gone)) return;
            WriteField(cache.Totals, new Items<double>(((Items<double>)ReadField(cache.Totals)!).Where((_, at) => !Ops.Same(items[at], gone)).ToArray()));
            WriteVariable(cache.Result, items.Remove(gone).Share());
        }
    }
}
