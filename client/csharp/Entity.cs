using System;

namespace Footfall
{
    /// <summary>Where a layer is in its graph.</summary>
    public struct LayerState
    {
        /// <summary>Null in a layer with no states.</summary>
        public string State;

        /// <summary>Null outside a transition.</summary>
        public string Next;

        /// <summary>Normalised, and not wrapped.</summary>
        public double Time, NextTime;

        /// <summary>The weight of Next.</summary>
        public float Progress;

        public float Weight;
    }

    /// <summary>
    /// An entity as this frame should draw it, in Unity's space. It is the same object, changed by each Update,
    /// for as long as it is in view. Its lists follow the names in its Character.
    /// </summary>
    public sealed class Entity
    {
        public readonly uint Id;
        public readonly Character Character;

        /// <summary>A bool or trigger is 0 or 1.</summary>
        public readonly Items<double> Parameters = new Items<double>();

        public readonly Items<float> Curves = new Items<float>();
        public readonly Items<LayerState> Layers = new Items<LayerState>();

        /// <summary>The joint that holds each, or -1 if it is put away.</summary>
        public readonly Items<int> Attachments = new Items<int>();

        internal Entity(uint id, Character character)
        {
            Id = id;
            Character = character;
        }

        /// <summary>Who drives it; empty if they have no name.</summary>
        public string Player { get; private set; }

        public Vec3 Position { get; private set; }

        /// <summary>Metres a second, teleports excluded.</summary>
        public Vec3 Velocity { get; private set; }

        /// <summary>Degrees, as Unity's eulerAngles.y, but from -180 to 180.</summary>
        public float Yaw { get; private set; }

        /// <summary>Degrees a second.</summary>
        public float TurnRate { get; private set; }

        public float Scale { get; private set; }

        /// <summary>Changes when it jumps.</summary>
        public uint Teleports { get; private set; }

        public Quat Rotation
        {
            get
            {
                double half = Yaw * Math.PI / 360;
                return new Quat(0, (float)Math.Sin(half), 0, (float)Math.Cos(half));
            }
        }

        /// <summary>Throws if there is none of that name.</summary>
        public double Parameter(string name) => Parameters[Character.Find(Character.Parameters, name)];

        internal unsafe void Read(Native.Entity* from, Utf8Reader text)
        {
            Player = text.Read(from->Player);
            Position = Mirror.Of(from->Position);
            Velocity = Mirror.Of(from->Velocity);
            Yaw = Mirror.Yaw(from->Yaw);
            TurnRate = Mirror.Yaw(from->TurnRate);
            Scale = (float)from->Scale;
            Teleports = from->Teleports;

            Parameters.List.Clear();
            for (int i = 0; i < Character.Parameters.Count; i++) Parameters.List.Add(from->Parameters[i]);
            Curves.List.Clear();
            for (int i = 0; i < Character.Curves.Count; i++) Curves.List.Add(from->Curves[i]);
            Attachments.List.Clear();
            for (int i = 0; i < Character.Attachments.Count; i++) Attachments.List.Add(from->Attachments[i]);
            Layers.List.Clear();
            for (int i = 0; i < Character.Layers.Count; i++)
            {
                Layers.List.Add(Read(from->Layers[i], Character.States[i]));
            }
        }

        static LayerState Read(Native.Layer layer, Items<string> states) => new LayerState
        {
            State = layer.State < 0 ? null : states[layer.State],
            Next = layer.Next < 0 ? null : states[layer.Next],
            Time = layer.Time,
            NextTime = layer.NextTime,
            Progress = layer.Progress,
            Weight = layer.Weight,
        };
    }
}
