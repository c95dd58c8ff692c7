using System;

namespace Footfall
{
    public enum ClientState { Connecting, Playing, Reconnecting, Ended }

    /// <summary>Why a stream ended, by gRPC's numbers. Only Timeout and Unreachable are tried again.</summary>
    public enum Reason
    {
        None = 0,
        Invalid = 3, // One end could not use what the other sent, or you gave.
        Timeout = 4,
        NotFound = 5, // No such room or character, or the game removed the player's.
        Denied = 7, // Kicked, or the token does not allow it.
        Full = 8,
        Mismatch = 9, // Of the protocol version, a bundle, or the step that it predicts with.
        Replaced = 10, // The same player joined from elsewhere.
        Unreachable = 14,
        Token = 16, // It is missing, wrong or expired.
    }

    /// <summary>A failed Wait, or a bad argument. A failure during play throws nothing.</summary>
    public sealed class FootfallException : Exception
    {
        public readonly Reason Reason;

        public FootfallException(string message, Reason reason = Reason.Invalid) : base(message)
        {
            Reason = reason;
        }
    }
}
