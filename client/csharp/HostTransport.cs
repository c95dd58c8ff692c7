using System;
using System.Runtime.InteropServices;

namespace Footfall
{
    public enum RequestKind
    {
        None,
        Open, // Open a Play stream.
        Fetch, // Get a bundle or level, and answer with Fetched or FetchFailed.
        Drop, // Abandon the stream and the fetches, and pass on nothing more of them.
        Leave, // The same, but close the stream cleanly.
    }

    /// <summary>
    /// A client whose messages the game carries. Times are seconds on any steady clock. docs/c.md has the
    /// rules.
    /// </summary>
    public sealed unsafe class HostTransport : IDisposable
    {
        /// <summary>Use it as any other, but update it from here.</summary>
        public readonly Client Client;

        byte[] message = new byte[1024];

        public HostTransport(ClientOptions options = null)
        {
            using (var pins = new Utf8Pins())
            {
                Native.Options native = (options ?? new ClientOptions()).ToNative(pins);
                Client = new Client(Native.footfall_create(&native));
            }
        }

        public void Dispose() => Client.Dispose();

        /// <summary>As Client.Update. Afterwards, take the requests and then the messages.</summary>
        public bool Update(double now) => Client.Read(Native.footfall_update_at(Client.Handle, now));

        /// <summary>Call it until it gives None. The hash and the token are for a Fetch.</summary>
        public RequestKind NextRequest(out ulong hash, out string token)
        {
            var request = (Native.Request*)Native.Check(Native.footfall_next_request(Client.Handle));
            var kind = (RequestKind)request->Kind;
            hash = request->Hash;
            token = kind == RequestKind.Fetch ? Utf8Reader.Decode(request->Token) : null;
            GC.KeepAlive(Client);
            return kind;
        }

        /// <summary>The next ClientMessage, good until the next call. False if there is none.</summary>
        public bool NextMessage(out ArraySegment<byte> bytes)
        {
            IntPtr first;
            UIntPtr size;
            bytes = default(ArraySegment<byte>);
            if (Native.Check(Native.footfall_next_message(Client.Handle, &first, &size)) == 0) return false;
            if (message.Length < (int)size) message = new byte[2 * (int)size];
            Marshal.Copy(first, message, 0, (int)size);
            GC.KeepAlive(Client);
            bytes = new ArraySegment<byte>(message, 0, (int)size);
            return true;
        }

        /// <summary>Takes one whole ServerMessage.</summary>
        public void Receive(ArraySegment<byte> bytes, double now)
        {
            fixed (byte* all = bytes.Array)
            {
                Native.Check(Native.footfall_receive(Client.Handle, all + bytes.Offset, (UIntPtr)bytes.Count, now));
            }
        }

        /// <summary>The reason is the server's status code, or Unreachable.</summary>
        public void StreamEnded(Reason reason, string text)
        {
            using (var pins = new Utf8Pins())
            {
                Native.Check(Native.footfall_stream_ended(Client.Handle, (uint)reason, pins.Of(text)));
            }
        }

        public void Fetched(ulong hash, ArraySegment<byte> bytes)
        {
            fixed (byte* all = bytes.Array)
            {
                Native.Check(Native.footfall_fetched(Client.Handle, hash, all + bytes.Offset, (UIntPtr)bytes.Count));
            }
        }

        public void FetchFailed(ulong hash, Reason reason, string text)
        {
            using (var pins = new Utf8Pins())
            {
                Native.Check(Native.footfall_fetch_failed(Client.Handle, hash, (uint)reason, pins.Of(text)));
            }
        }
    }
}
