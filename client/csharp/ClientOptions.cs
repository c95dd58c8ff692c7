using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Footfall
{
    /// <summary>Computed here from bundles, left to the game's own Animator, or streamed.</summary>
    public enum Poses { Recipe, None, Joints }

    /// <summary>What a poor connection does to messages, in seconds.</summary>
    [StructLayout(LayoutKind.Sequential)] // As footfall_link.
    public struct SimulatedLink
    {
        public double RoundTrip, Jitter, StallEvery, Stall;
    }

    public sealed class ClientOptions
    {
        /// <summary>By default the server's first room, and that room's first character.</summary>
        public string Room, Character;

        /// <summary>For a server with no keys. By default the client makes one up.</summary>
        public string Player;

        /// <summary>For a server with keys.</summary>
        public string Token;

        /// <summary>Trusts the system's roots.</summary>
        public bool Tls;

        /// <summary>PEM certificates to trust in their place.</summary>
        public string CaFile;

        /// <summary>Runs the server's step for the player, so that it answers input at once.</summary>
        public bool Predict;

        public Poses Poses;

        /// <summary>Drives nothing, and watches from Focus.</summary>
        public bool Spectate;

        public Vec3 Focus;

        /// <summary>Sees only the player.</summary>
        public bool OwnView;

        /// <summary>Asks for a snapshot only in every Nth tick.</summary>
        public uint SnapshotInterval = 1;

        /// <summary>Bytes a second, if fewer than the room allows.</summary>
        public uint ByteBudget;

        /// <summary>Keeps bundles from one run to the next.</summary>
        public string CacheFolder;

        /// <summary>Hashes by character, which the room's must equal.</summary>
        public readonly Dictionary<string, ulong> Bundles = new Dictionary<string, ulong>();

        /// <summary>How long to keep trying.</summary>
        public double ReconnectSeconds = 60;

        /// <summary>Added to the real one, to show how the game feels over it.</summary>
        public SimulatedLink SimulatedLink;

        internal unsafe Native.Options ToNative(Utf8Pins pins)
        {
            var bundles = new List<Native.Bundle>();
            foreach (KeyValuePair<string, ulong> bundle in Bundles)
            {
                bundles.Add(new Native.Bundle { Character = (IntPtr)pins.Of(bundle.Key), Hash = bundle.Value });
            }
            return new Native.Options
            {
                Size = (uint)sizeof(Native.Options),
                Flags = (Predict ? Native.Predict : 0) | (Spectate ? Native.Spectate : 0) |
                        (Tls ? Native.Tls : 0) | (OwnView ? Native.OwnView : 0),
                Pose = (uint)Poses,
                SnapshotInterval = SnapshotInterval,
                Room = pins.Of(Room),
                Character = pins.Of(Character),
                Player = pins.Of(Player),
                Token = pins.Of(Token),
                CaFile = pins.Of(CaFile),
                CacheFolder = pins.Of(CacheFolder),
                Bundles = (Native.Bundle*)pins.Pin(bundles.ToArray()),
                BundleCount = (uint)bundles.Count,
                ByteBudget = ByteBudget,
                ReconnectSeconds = ReconnectSeconds == 0 ? -1 : ReconnectSeconds,
                Focus = Mirror.Of(Focus),
                SimulatedLink = SimulatedLink,
            };
        }
    }
}
