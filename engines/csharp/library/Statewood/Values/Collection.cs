#nullable enable

namespace Statewood.Internal
{
    using System;
    using System.Collections.Generic;

    /// <summary>A list or a map of a graph. One that game code is given never changes.</summary>
    public abstract class Collection
    {
        /// <summary>How many items or entries it has.</summary>
        public int Count { get; private protected set; }

        /// <summary>One variable alone holds it, so it can be changed in place.</summary>
        internal bool IsDraft { get; set; }

        /// <summary>The items, or a pair for each entry.</summary>
        internal abstract IEnumerable<object?> Boxed();

        /// <summary>The other has as many.</summary>
        internal abstract bool HasSameParts(Collection other, bool isNanSame);

        /// <summary>The first of the game's objects in it that passes the test.</summary>
        internal abstract object? FindObject(Func<object, bool> test);

        /// <summary>A list with null in the object's place, or a map without its entry.</summary>
        internal abstract Collection WithoutObject(object gone);
    }

    /// <summary>A map as game code is given it.</summary>
    internal interface IMapView
    {
        /// <summary>A pair for each.</summary>
        IEnumerable<object?> Entries { get; }
    }
}
