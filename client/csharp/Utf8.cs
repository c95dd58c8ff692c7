using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Footfall
{
    /// <summary>Reads the library's text, and makes a string only of what it has not seen lately.</summary>
    sealed unsafe class Utf8Reader
    {
        const int MostKept = 8192; // Players' names and hits' causes have no end.

        readonly Dictionary<ulong, KeyValuePair<byte[], string>> known =
            new Dictionary<ulong, KeyValuePair<byte[], string>>();

        public static string Decode(byte* text) => Encoding.UTF8.GetString(text, Length(text));

        public string Read(byte* text)
        {
            ulong hash = 14695981039346656037; // FNV-1a.
            for (byte* next = text; *next != 0; next++) hash = unchecked((hash ^ *next) * 1099511628211);
            KeyValuePair<byte[], string> entry;
            if (known.TryGetValue(hash, out entry) && Same(entry.Key, text)) return entry.Value;

            if (known.Count >= MostKept) known.Clear();
            var bytes = new byte[Length(text)];
            Marshal.Copy((IntPtr)text, bytes, 0, bytes.Length);
            entry = new KeyValuePair<byte[], string>(bytes, Decode(text));
            known[hash] = entry;
            return entry.Value;
        }

        static int Length(byte* text)
        {
            int length = 0;
            while (text[length] != 0) length++;
            return length;
        }

        static bool Same(byte[] bytes, byte* text)
        {
            for (int i = 0; i < bytes.Length; i++)
            {
                if (bytes[i] != text[i]) return false;
            }
            return text[bytes.Length] == 0;
        }
    }

    /// <summary>Holds text still, as UTF-8, for the length of a call.</summary>
    sealed unsafe class Utf8Pins : IDisposable
    {
        readonly List<GCHandle> pins = new List<GCHandle>();

        public byte* Of(string text) => text == null ? null : (byte*)Pin(Encoding.UTF8.GetBytes(text + "\0"));

        public void* Pin(Array items)
        {
            pins.Add(GCHandle.Alloc(items, GCHandleType.Pinned));
            return (void*)pins[pins.Count - 1].AddrOfPinnedObject();
        }

        public void Dispose()
        {
            foreach (GCHandle pin in pins) pin.Free();
            pins.Clear();
        }
    }
}
