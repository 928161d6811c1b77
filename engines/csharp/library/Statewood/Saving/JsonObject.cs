#nullable enable

namespace Statewood.Internal
{
    using System.Collections;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>A JSON object that keeps the order of its keys. The readers expect a shape that has been checked.</summary>
    internal sealed class JsonObject : IEnumerable<KeyValuePair<string, object?>>
    {
        private readonly List<string> keys = new List<string>();
        private readonly Dictionary<string, object?> values = new Dictionary<string, object?>();

        public int Count => keys.Count;

        /// <summary>Null for a key that it lacks.</summary>
        public object? this[string key]
        {
            get => values.TryGetValue(key, out object? value) ? value : null;
            set
            {
                if (!Has(key)) keys.Add(key);
                values[key] = value;
            }
        }

        public bool Has(string key) => values.ContainsKey(key);

        /// <summary>Leaves the key out if there is nothing to say.</summary>
        public void Add(string key, object? value)
        {
            if (value != null) this[key] = value;
        }

        public string Text(string key) => (string)this[key]!;

        public string? OptionalText(string key) => this[key] as string;

        public double Number(string key) => DataType.DecodeNumber(this[key])!.Value;

        /// <summary>Its lowest 32 bits; or -1 if it is absent.</summary>
        public int Int(string key) => this[key] is double value ? unchecked((int)(long)value) : -1;

        public bool Is(string key) => this[key] is true;

        public JsonObject? Child(string key) => this[key] as JsonObject;

        /// <summary>None if it is absent.</summary>
        public IEnumerable<T> Each<T>(string key) => (this[key] as IEnumerable)?.Cast<T>() ?? Enumerable.Empty<T>();

        public IEnumerable<JsonObject> Children(string key) => Each<JsonObject>(key);

        public int[] Ints(string key) => Each<double>(key).Select(value => (int)value).ToArray();

        public IEnumerator<KeyValuePair<string, object?>> GetEnumerator() =>
            keys.Select(key => new KeyValuePair<string, object?>(key, values[key])).GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
