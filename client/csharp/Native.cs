using System;
using System.Runtime.InteropServices;

#pragma warning disable 649 // The library fills these structs in.

namespace Footfall
{
    /// <summary>
    /// footfall.h, field for field. The structs are blittable and nothing calls back, so it needs no code
    /// made at run time.
    /// </summary>
    static unsafe class Native
    {
        const string Library = "footfall";
        const CallingConvention C = CallingConvention.Cdecl;

        public const uint Predict = 1, Spectate = 2, Tls = 4, OwnView = 8;

        public sealed class Handle : SafeHandle
        {
            public Handle(IntPtr client) : base(IntPtr.Zero, true) { SetHandle(client); }

            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle()
            {
                footfall_destroy(handle);
                return true;
            }
        }

        public struct Vector
        {
            public double X, Y, Z;
        }

        public struct Names
        {
            public byte** Items;
            public UIntPtr Count;
        }

        public struct Bundle
        {
            public IntPtr Character;
            public ulong Hash;
        }

        public struct Options
        {
            public uint Size, Flags, Pose, SnapshotInterval;
            public byte* Room, Character, Player, Token, CaFile, CacheFolder;
            public Bundle* Bundles;
            public uint BundleCount, ByteBudget;
            public double ReconnectSeconds;
            public Vector Focus;
            public SimulatedLink SimulatedLink;
        }

        public struct Character
        {
            public byte* Name;
            public ulong BundleHash;
            public Names Buttons, Axes, Parameters, Curves, Layers, Attachments, Joints;
            public Names* States;
            public uint* ParameterTypes;
            public int* Parents;
        }

        public struct Status
        {
            public uint State, Reason;
            public byte* Message;
            public uint Failures, Resumed, TickRate, Entity;
            public Character* Character;
        }

        public struct Layer
        {
            public int State, Next;
            public double Time, NextTime;
            public float Progress, Weight;
        }

        public struct Entity
        {
            public uint Id, Teleports;
            public Character* Character;
            public byte* Player;
            public Vector Position, Velocity;
            public double Yaw, TurnRate, Scale;
            public double* Parameters;
            public float* Curves;
            public Layer* Layers;
            public int* Attachments;
        }

        public struct Event
        {
            public uint Kind, Entity;
            public byte* Name;
            public uint Layer;
            public float Weight;
            public uint Predicted, Cancelled;
            public float FloatValue;
            public int IntValue;
            public byte* StringValue, ObjectName;
            public Names Behaviours;
        }

        public struct Hit
        {
            public uint Victim, Attacker;
            public byte* Hitbox, Cause;
            public Vector Point;
            public uint Joint, Blocked;
        }

        public struct Frame
        {
            public Entity* Player;
            public Entity** Entities;
            public UIntPtr EntityCount;
            public uint* Vanished;
            public UIntPtr VanishedCount;
            public uint* Appeared;
            public UIntPtr AppearedCount;
            public Event** Events;
            public UIntPtr EventCount;
            public Hit** Hits;
            public UIntPtr HitCount;
            public double Tick;
        }

        public struct Input
        {
            public uint Size, Buttons;
            public float MoveX, MoveY, Look, Pitch;
            public fixed float Axes[ClientInput.MostAxes];
            public uint Target;
        }

        public struct Request
        {
            public uint Kind;
            public ulong Hash;
            public byte* Token;
        }

        public static int Check(int result) => result >= 0 ? result : throw Failure(Reason.Invalid);

        public static void* Check(void* result)
        {
            if (result == null) throw Failure(Reason.Invalid);
            return result;
        }

        public static FootfallException Failure(Reason reason) =>
            new FootfallException(Utf8Reader.Decode(footfall_error()), reason);

        [DllImport(Library, CallingConvention = C)]
        public static extern void* footfall_connect(byte* address, Options* options);
        [DllImport(Library, CallingConvention = C)]
        public static extern void* footfall_create(Options* options);
        [DllImport(Library, CallingConvention = C)]
        public static extern void footfall_destroy(IntPtr client);
        [DllImport(Library, CallingConvention = C)]
        public static extern int footfall_wait(Handle client);
        [DllImport(Library, CallingConvention = C)]
        public static extern int footfall_set_token(Handle client, byte* token);
        [DllImport(Library, CallingConvention = C)]
        public static extern int footfall_leave(Handle client);
        [DllImport(Library, CallingConvention = C)]
        public static extern int footfall_find(Names* names, byte* name);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status* footfall_get_status(Handle client);
        [DllImport(Library, CallingConvention = C)]
        public static extern int footfall_send_input(Handle client, Input* input);
        [DllImport(Library, CallingConvention = C)]
        public static extern Frame* footfall_update(Handle client);
        [DllImport(Library, CallingConvention = C)]
        public static extern Frame* footfall_update_at(Handle client, double now);
        [DllImport(Library, CallingConvention = C)]
        public static extern int footfall_pose(Handle client, uint entity, uint space, JointPose* joints,
                                               UIntPtr capacity);
        [DllImport(Library, CallingConvention = C)]
        public static extern Request* footfall_next_request(Handle client);
        [DllImport(Library, CallingConvention = C)]
        public static extern int footfall_next_message(Handle client, IntPtr* bytes, UIntPtr* size);
        [DllImport(Library, CallingConvention = C)]
        public static extern int footfall_receive(Handle client, byte* bytes, UIntPtr size, double now);
        [DllImport(Library, CallingConvention = C)]
        public static extern int footfall_stream_ended(Handle client, uint code, byte* message);
        [DllImport(Library, CallingConvention = C)]
        public static extern int footfall_fetched(Handle client, ulong hash, byte* bytes, UIntPtr size);
        [DllImport(Library, CallingConvention = C)]
        public static extern int footfall_fetch_failed(Handle client, ulong hash, uint code, byte* message);
        [DllImport(Library, CallingConvention = C)]
        public static extern byte* footfall_error();
    }
}
