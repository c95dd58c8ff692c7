namespace Footfall
{
    public enum EventKind { Clip, StateEnter, StateExit }

    /// <summary>A clip's event, or a state entered or left.</summary>
    public struct GameEvent
    {
        public EventKind Kind;
        public uint Entity;

        /// <summary>Of the clip's event, or of the state.</summary>
        public string Name;

        public int Layer;

        /// <summary>Of the clip within its layer.</summary>
        public float Weight;

        /// <summary>Fired by this client's own step, ahead of the server.</summary>
        public bool Predicted;

        /// <summary>Takes back a predicted event that the server did not have.</summary>
        public bool Cancelled;

        // A clip event's payload.
        public float FloatValue;
        public int IntValue;
        public string StringValue, ObjectName;

        /// <summary>The StateMachineBehaviours on the state.</summary>
        public Items<string> Behaviours;

        internal unsafe GameEvent(Native.Event* from, Utf8Reader text, Items<string> behaviours)
        {
            Kind = (EventKind)from->Kind;
            Entity = from->Entity;
            Name = text.Read(from->Name);
            Layer = (int)from->Layer;
            Weight = from->Weight;
            Predicted = from->Predicted != 0;
            Cancelled = from->Cancelled != 0;
            FloatValue = from->FloatValue;
            IntValue = from->IntValue;
            StringValue = text.Read(from->StringValue);
            ObjectName = text.Read(from->ObjectName);
            Behaviours = behaviours;
        }
    }

    /// <summary>A blow or a shot that landed on an entity in view.</summary>
    public struct Hit
    {
        public uint Victim;

        /// <summary>0 for none. It need not be in view.</summary>
        public uint Attacker;

        public string Hitbox;

        /// <summary>That carries the hitbox.</summary>
        public int Joint;

        /// <summary>On the victim as the attacker saw them.</summary>
        public Vec3 Point;

        /// <summary>The weapon, or the game's own label.</summary>
        public string Cause;

        public bool Blocked;

        internal unsafe Hit(Native.Hit* from, Utf8Reader text)
        {
            Victim = from->Victim;
            Attacker = from->Attacker;
            Hitbox = text.Read(from->Hitbox);
            Joint = (int)from->Joint;
            Point = Mirror.Of(from->Point);
            Cause = text.Read(from->Cause);
            Blocked = from->Blocked != 0;
        }
    }
}
