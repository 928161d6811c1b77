#nullable enable

namespace Statewood.Internal
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Linq;
    using System.Runtime.CompilerServices;

    /// <summary>For generated code: a list. Objects and inner lists are kept as <c>object</c>.</summary>
    public sealed class Items<T> : Collection, IReadOnlyList<T>
    {
        /// <summary>The list without items.</summary>
        public static readonly Items<T> Empty = new Items<T>();

        private static readonly Func<T, T, bool, bool> AreEqual = Ops.EqualityOf<T>();

        private T[] slots;
        private object? view;
        private Stack<Items<T>>? home;

        /// <summary>The array is the game's own, so it is only ever read.</summary>
        private bool isWindow;

        /// <summary>A list of these.</summary>
        public Items(params T[] items) : this((IReadOnlyList<T>)items)
        {
        }

        private Items(IReadOnlyList<T> items)
        {
            slots = new T[items.Count];
            Fill(items);
        }

        /// <summary>It may be longer than the list. If it is an array of the objects' own type, they need no cast.</summary>
        public T[] Slots => slots;

        /// <inheritdoc/>
        public T this[int index] => (uint)index < (uint)Count ? slots[index] : throw new ArgumentOutOfRangeException(nameof(index));

        /// <summary>The value as this type of list. A list that has no type is empty.</summary>
        public static Items<T> Of(object? value) => value as Items<T> ?? Empty;

        /// <summary>A copy of the game's list.</summary>
        public static Items<T> Copy(IReadOnlyList<T>? items) => items is Items<T> own ? own : new Items<T>(Ops.Given(items));

        /// <summary>Takes back a list that was lent.</summary>
        public static void TakeBack(ref Items<T>? lent)
        {
            if (lent == null || lent.isWindow) return;
            Array.Clear(lent.slots, 0, lent.Count);
            lent.Count = 0;
            lent.home!.Push(lent);
            lent = null;
        }

        /// <summary>The item at an index that is in range.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public T At(int index) => slots[index];

        /// <summary>This list, which from now on never changes.</summary>
        public Items<T> Share()
        {
            if (IsDraft) IsDraft = false;
            return this;
        }

        /// <summary>Whether an item equals this.</summary>
        public bool Has(T item)
        {
            for (int at = 0; at < Count; at++)
                if (AreEqual(slots[at], item, false)) return true;
            return false;
        }

        /// <summary>A draft with one more item.</summary>
        public Items<T> Append(T item)
        {
            Items<T> draft = Draft();
            if (draft.Count == draft.slots.Length) Array.Resize(ref draft.slots, Math.Max(4, draft.Count * 2));
            draft.slots[draft.Count++] = item;
            return draft;
        }

        /// <summary>A draft without the items that equal this.</summary>
        public Items<T> Remove(T item)
        {
            if (!Has(item)) return this;
            Items<T> draft = Draft();
            int kept = 0;
            for (int at = 0; at < Count; at++)
                if (!AreEqual(slots[at], item, false)) draft.slots[kept++] = slots[at];
            Array.Clear(draft.slots, kept, Count - kept);
            draft.Count = kept;
            return draft;
        }

        /// <summary>The items from last to first.</summary>
        public Items<T> Reversed()
        {
            var copy = new Items<T>(this);
            Array.Reverse(copy.slots);
            return copy;
        }

        /// <summary>The items from the highest total down. Those that tie stay in order.</summary>
        public Items<T> BestFirst(Items<double> totals) =>
            new Items<T>(Enumerable.Range(0, Count).OrderByDescending(totals.At).Select(At).ToArray());

        /// <summary>The list, with its objects as their declared type.</summary>
        public IReadOnlyList<TObject?> As<TObject>() where TObject : class => view as Typed<TObject> ?? (Typed<TObject>)(view = new Typed<TObject>(this));

        /// <inheritdoc/>
        public IEnumerator<T> GetEnumerator()
        {
            for (int at = 0; at < Count; at++) yield return slots[at];
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>Copies the game's list into one that is lent until <see cref="TakeBack"/>.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static Items<T> Lend<TItem>(ref Items<T>? lent, IReadOnlyList<T>? items) where TItem : T
        {
            int count = Ops.Given(items).Count;
            if (lent == null || lent.isWindow) lent = Spare<TItem>.Take();
            if (count > lent.slots.Length) lent.slots = (T[])(object)new TItem[2 * count];
            lent.Fill(items!);
            return lent;
        }

        /// <summary>The game's array as a list, without copying it.</summary>
        internal static Items<T> Window(ref Items<T>? lent, T[] array)
        {
            if (lent?.isWindow != true) lent = new Items<T> { isWindow = true };
            if (lent.slots != array) (lent.slots, lent.Count) = (array, array.Length);
            return lent;
        }

        internal override IEnumerable<object?> Boxed() => this.Select(item => (object?)item);

        internal override bool HasSameParts(Collection other, bool isNanSame)
        {
            if (!(other is Items<T> list)) return false;
            for (int at = 0; at < Count; at++)
                if (!AreEqual(slots[at], list.slots[at], isNanSame)) return false;
            return true;
        }

        internal override object? FindObject(Func<object, bool> test)
        {
            if (!(this is Items<object?> objects)) return null;
            for (int at = 0; at < Count; at++)
                if (objects.At(at) is object item && test(item)) return item;
            return null;
        }

        internal override Collection WithoutObject(object gone) =>
            this is Items<object?> objects && objects.Has(gone) ? new Items<object?>(objects.Select(item => Ops.Same(item, gone) ? null : item).ToArray()) : (Collection)this;

        /// <summary>Only for a list that nothing else has seen.</summary>
        internal void Replace(int index, T item) => slots[index] = item;

        private void Fill(IReadOnlyList<T> items)
        {
            int count = items.Count;
            if (count < Count) Array.Clear(slots, count, Count - count);
            Count = count;
            // An array or a List of the game's own class is copied as one block.
            if (items is ICollection block) block.CopyTo(slots, 0);
            else
                for (int at = 0; at < count; at++) slots[at] = items[at];
        }

        private Items<T> Draft() => IsDraft ? this : new Items<T>(this) { IsDraft = true };

        /// <summary>Each thread's lists to lend. They are empty, so they keep nothing of a game alive.</summary>
        private static class Spare<TItem>
        {
            [ThreadStatic]
            private static Stack<Items<T>>? lists;

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public static Items<T> Take() => (lists ??= new Stack<Items<T>>()).Count > 0 ? lists.Pop() : new Items<T> { home = lists };
        }

        private sealed class Typed<TObject> : IReadOnlyList<TObject?> where TObject : class
        {
            private readonly Items<T> list;

            public Typed(Items<T> list) => this.list = list;

            public int Count => list.Count;

            public TObject? this[int index] => Ops.As<TObject>(list[index]);

            public IEnumerator<TObject?> GetEnumerator() => list.Select(item => Ops.As<TObject>(item)).GetEnumerator();

            IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        }
    }
}
