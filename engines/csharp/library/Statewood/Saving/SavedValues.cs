#nullable enable

namespace Statewood.Internal
{
    using System;

    /// <summary>Writes values as a snapshot has them.</summary>
    internal sealed class SavedValues
    {
        private readonly Func<object, object?> encodeRef;
        private bool isLost;

        /// <summary>A ref that JSON can hold stands for itself. Any other goes through <paramref name="saveRef"/>.</summary>
        public SavedValues(Func<object, string?>? saveRef) => encodeRef = held =>
        {
            if (held is string or bool || (held is double number && Numbers.IsFinite(number))) return held;
            string? id = saveRef?.Invoke(held);
            isLost |= id == null;
            return id == null ? null : new JsonObject { { "ref", id } };
        };

        private SavedValues(Func<object, object?> encodeRef, bool isLost) => (this.encodeRef, this.isLost) = (encodeRef, isLost);

        /// <summary>For a keyframe, which has names in place of objects.</summary>
        public static SavedValues WithNames(Func<object, object?> nameOf) => new SavedValues(nameOf, false);

        public JsonObject Describe(string name, DataType type, object? value)
        {
            isLost = false;
            var saved = new JsonObject { ["name"] = name, ["type"] = type.Text, ["value"] = type.Encode(value, encodeRef) };
            if (isLost) saved["lost"] = true;
            return saved;
        }
    }
}
