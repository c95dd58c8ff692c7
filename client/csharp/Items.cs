using System.Collections;
using System.Collections.Generic;

namespace Footfall
{
    /// <summary>A read-only list that foreach walks with no garbage.</summary>
    public sealed class Items<T> : IReadOnlyList<T>
    {
        internal readonly List<T> List = new List<T>();

        internal Items() { }

        public int Count => List.Count;

        public T this[int index] => List[index];

        /// <summary>-1 if it is not there.</summary>
        public int IndexOf(T item) => List.IndexOf(item);

        public List<T>.Enumerator GetEnumerator() => List.GetEnumerator();

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => List.GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => List.GetEnumerator();
    }
}
