#nullable enable

namespace Statewood.Internal
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>For generated code: a map from texts or objects, which keeps the order of adding.</summary>
    public sealed class Map<T> : Collection where T : struct
    {
        /// <summary>The map without entries.</summary>
        public static readonly Map<T> Empty = new Map<T>();

        private static readonly Func<T, T, bool, bool> AreEqual = Ops.EqualityOf<T>();

        /// <summary>One that was removed has no key, until the gaps are closed.</summary>
        private readonly List<(object? Key, T Value)> entries = new List<(object?, T)>();
        private readonly Dictionary<object, int> places = new Dictionary<object, int>(RefComparer.Instance);
        private object? view;

        /// <summary>A map of these. A null key is left out, and a repeated one keeps its first place.</summary>
        public Map(params (object? Key, T Value)[] entries)
        {
            foreach ((object? key, T value) in entries)
                if (key != null) Store(key, value);
        }

        private IEnumerable<(object? Key, T Value)> Entries => entries.Where(entry => entry.Key != null);

        /// <summary>The value as this type of map. A list that has no type is empty.</summary>
        public static Map<T> Of(object? value) => value as Map<T> ?? Empty;

        /// <summary>A copy of the game's dictionary.</summary>
        public static Map<T> Copy<TKey>(IEnumerable<KeyValuePair<TKey, T>>? given) =>
            new Map<T>(Ops.Given(given).Select(entry => ((object?)entry.Key, entry.Value)).ToArray());

        /// <summary>This map, which from now on never changes.</summary>
        public Map<T> Share()
        {
            if (IsDraft) IsDraft = false;
            return this;
        }

        /// <summary>Whether it has the key.</summary>
        public bool Has(object? key) => key != null && places.ContainsKey(key);

        /// <summary>The key's value, or else the default.</summary>
        public T Lookup(object? key) => key != null && places.TryGetValue(key, out int at) ? entries[at].Value : default;

        /// <summary>The keys, in order.</summary>
        public Items<TKey> Keys<TKey>() => Count == 0 ? Items<TKey>.Empty : new Items<TKey>(Entries.Select(entry => (TKey)entry.Key!).ToArray());

        /// <summary>A draft in which the key has this value.</summary>
        public Map<T> Put(object? key, T value)
        {
            Map<T> draft = Draft();
            draft.Store(key!, value);
            return draft;
        }

        /// <summary>A draft without the key.</summary>
        public Map<T> Remove(object? key)
        {
            if (!Has(key)) return this;
            Map<T> draft = Draft();
            draft.Delete(key!);
            return draft;
        }

        /// <summary>The map, with its keys as their declared type.</summary>
        public IReadOnlyDictionary<TKey, T> As<TKey>() where TKey : class => view as Typed<TKey> ?? (Typed<TKey>)(view = new Typed<TKey>(this));

        internal override IEnumerable<object?> Boxed() => Entries.Select(entry => (object?)new[] { entry.Key, entry.Value });

        internal override bool HasSameParts(Collection other, bool isNanSame)
        {
            if (!(other is Map<T> map)) return false;
            foreach ((object? key, T value) in entries)
                if (key != null && !(map.Has(key) && AreEqual(value, map.Lookup(key), isNanSame))) return false;
            return true;
        }

        internal override object? FindObject(Func<object, bool> test)
        {
            foreach ((object? key, _) in entries)
                if (key != null && test(key)) return key;
            return null;
        }

        internal override Collection WithoutObject(object gone) => Share().Remove(gone).Share();

        private Map<T> Draft() => IsDraft ? this : new Map<T>(entries.ToArray()) { IsDraft = true };

        private void Store(object key, T value)
        {
            if (places.TryGetValue(key, out int at)) entries[at] = (key, value);
            else
            {
                places[key] = entries.Count;
                entries.Add((key, value));
                Count++;
            }
        }

        private void Delete(object key)
        {
            entries[places[key]] = default;
            places.Remove(key);
            if (--Count * 2 >= entries.Count) return;
            entries.RemoveAll(entry => entry.Key == null);
            for (int at = 0; at < entries.Count; at++) places[entries[at].Key!] = at;
        }

        private sealed class Typed<TKey> : IReadOnlyDictionary<TKey, T>, IMapView where TKey : class
        {
            private readonly Map<T> map;

            public Typed(Map<T> map) => this.map = map;

            public int Count => map.Count;

            IEnumerable<object?> IMapView.Entries => map.Boxed();

            public IEnumerable<TKey> Keys => this.Select(entry => entry.Key);

            public IEnumerable<T> Values => map.Entries.Select(entry => entry.Value);

            public T this[TKey key] => map.Has(key) ? map.Lookup(key) : throw new KeyNotFoundException();

            public bool ContainsKey(TKey key) => map.Has(key);

            public bool TryGetValue(TKey key, out T value)
            {
                value = map.Lookup(key);
                return map.Has(key);
            }

            public IEnumerator<KeyValuePair<TKey, T>> GetEnumerator() =>
                map.Entries.Select(entry => new KeyValuePair<TKey, T>(Ops.As<TKey>(entry.Key)!, entry.Value)).GetEnumerator();

            IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        }
    }
}
