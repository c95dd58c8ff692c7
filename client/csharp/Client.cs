using System;
using System.Collections.Generic;

namespace Footfall
{
    /// <summary>
    /// Joins a room, sends input, and says what to draw, in Unity's space. Your frame loop drives it, on one
    /// thread at a time. docs/csharp.md is the manual.
    /// </summary>
    public sealed unsafe class Client : IDisposable
    {
        /// <summary>By rising id.</summary>
        public readonly Items<Entity> Entities = new Items<Entity>();

        /// <summary>In the last Update. Handle Vanished first: a restarted server uses ids again.</summary>
        public readonly Items<Entity> Vanished = new Items<Entity>(), Appeared = new Items<Entity>();

        /// <summary>Those whose time came in the last Update, in order.</summary>
        public readonly Items<GameEvent> Events = new Items<GameEvent>();

        public readonly Items<Hit> Hits = new Items<Hit>();

        internal readonly Native.Handle Handle;
        readonly Utf8Reader text = new Utf8Reader();
        readonly Dictionary<uint, Entity> inView = new Dictionary<uint, Entity>();

        // By their addresses in the library. Mono boxes an IntPtr that is a key.
        readonly Dictionary<long, Character> characters = new Dictionary<long, Character>();
        readonly Dictionary<long, Items<string>> behaviours = new Dictionary<long, Items<string>>();

        internal Client(void* client)
        {
            Handle = new Native.Handle((IntPtr)Native.Check(client));
            ReadStatus();
        }

        public ClientState State { get; private set; }

        /// <summary>Of the last failure; None while playing.</summary>
        public Reason Reason { get; private set; }

        /// <summary>The same in words.</summary>
        public string Message { get; private set; }

        /// <summary>Of streams, since it last played.</summary>
        public int Failures { get; private set; }

        /// <summary>Whether the last join gave the player their old entity back.</summary>
        public bool Resumed { get; private set; }

        public int TickRate { get; private set; }

        /// <summary>The server's fractional tick that others are drawn at.</summary>
        public double Tick { get; private set; }

        /// <summary>The player's. Null for a spectator, and until it plays.</summary>
        public Character Character { get; private set; }

        /// <summary>Null for a spectator, and until the first Update in which it plays.</summary>
        public Entity Player { get; private set; }

        /// <summary>A client of the server at "HOST:PORT". It returns at once, and joins in Update.</summary>
        public static Client Connect(string address, ClientOptions options = null)
        {
            using (var pins = new Utf8Pins())
            {
                Native.Options native = (options ?? new ClientOptions()).ToNative(pins);
                return new Client(Native.footfall_connect(pins.Of(address), &native));
            }
        }

        /// <summary>Blocks until it is playing. Throws as soon as one attempt fails.</summary>
        public void Wait()
        {
            int result = Native.footfall_wait(Handle);
            ReadStatus();
            if (result < 0) throw Native.Failure(Reason);
        }

        /// <summary>The token for the next attempt. A client that ended with Reason.Token starts again.</summary>
        public void SetToken(string token)
        {
            using (var pins = new Utf8Pins()) Native.Check(Native.footfall_set_token(Handle, pins.Of(token)));
            ReadStatus();
        }

        /// <summary>Leaves the room, so that the server removes the player at once. The client ends.</summary>
        public void Leave()
        {
            Native.Check(Native.footfall_leave(Handle));
            ReadStatus();
        }

        /// <summary>Leaves, and waits up to half a second for the server to hear.</summary>
        public void Dispose() => Handle.Dispose();

        /// <summary>Sets what the player holds, until it is set again.</summary>
        public void SendInput(ClientInput input)
        {
            Native.Input native;
            input.Write(&native);
            Native.Check(Native.footfall_send_input(Handle, &native));
        }

        /// <summary>
        /// Receives, reconnects, predicts, moves time on and sends, without blocking. Call it once for each
        /// frame. False once the client has ended.
        /// </summary>
        public bool Update() => Read(Native.footfall_update(Handle));

        /// <summary>Null if it is not in view.</summary>
        public Entity Find(uint id)
        {
            Entity entity;
            return inView.TryGetValue(id, out entity) ? entity : null;
        }

        /// <summary>Writes an entity's joints, in its character's order. Returns how many.</summary>
        public int GetPose(Entity entity, JointPose[] joints, PoseSpace space = PoseSpace.Local)
        {
            if (entity == null) throw new ArgumentNullException(nameof(entity));
            if (joints == null) throw new ArgumentNullException(nameof(joints));
            fixed (JointPose* first = joints)
            {
                int count = Native.Check(
                    Native.footfall_pose(Handle, entity.Id, (uint)space, first, (UIntPtr)joints.Length));
                for (int i = 0; i < count; i++) Mirror.Apply(ref joints[i]);
                return count;
            }
        }

        internal bool Read(Native.Frame* frame)
        {
            Native.Check(frame);
            Tick = frame->Tick;
            ReadEntities(frame);
            Events.List.Clear();
            for (int i = 0; i < (int)frame->EventCount; i++)
            {
                Native.Event* from = frame->Events[i];
                Events.List.Add(new GameEvent(from, text, BehavioursOf(from->Behaviours)));
            }
            Hits.List.Clear();
            for (int i = 0; i < (int)frame->HitCount; i++) Hits.List.Add(new Hit(frame->Hits[i], text));
            ReadStatus();
            return State != ClientState.Ended;
        }

        void ReadEntities(Native.Frame* frame)
        {
            Vanished.List.Clear();
            for (int i = 0; i < (int)frame->VanishedCount; i++)
            {
                Vanished.List.Add(inView[frame->Vanished[i]]);
                inView.Remove(frame->Vanished[i]);
            }
            Appeared.List.Clear();
            Entities.List.Clear();
            for (int i = 0; i < (int)frame->EntityCount; i++)
            {
                Native.Entity* from = frame->Entities[i];
                Entity entity = Find(from->Id);
                if (entity == null)
                {
                    inView[from->Id] = entity = new Entity(from->Id, CharacterOf(from->Character));
                    Appeared.List.Add(entity);
                }
                entity.Read(from, text);
                Entities.List.Add(entity);
            }
            Player = frame->Player == null ? null : Find(frame->Player->Id);
        }

        void ReadStatus()
        {
            var from = (Native.Status*)Native.Check(Native.footfall_get_status(Handle));
            State = (ClientState)from->State;
            Reason = (Reason)from->Reason;
            Message = text.Read(from->Message);
            Failures = (int)from->Failures;
            Resumed = from->Resumed != 0;
            TickRate = (int)from->TickRate;
            Character = from->Character == null ? null : CharacterOf(from->Character);
            GC.KeepAlive(Handle); // The memory that was read is the library's.
        }

        Character CharacterOf(Native.Character* from)
        {
            Character character;
            if (characters.TryGetValue((long)from, out character)) return character;
            return characters[(long)from] = new Character(from);
        }

        Items<string> BehavioursOf(Native.Names from)
        {
            Items<string> names;
            if (behaviours.TryGetValue((long)from.Items, out names)) return names;
            return behaviours[(long)from.Items] = Character.Read(from);
        }
    }
}
