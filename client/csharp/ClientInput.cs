namespace Footfall
{
    /// <summary>What a player holds.</summary>
    public struct ClientInput
    {
        public const int MostAxes = 8;

        /// <summary>The stick, relative to Look: X is right and Y is forward.</summary>
        public float MoveX, MoveY;

        /// <summary>The camera's eulerAngles.y.</summary>
        public float Look;

        /// <summary>Degrees above the horizon, from -90 to 90. Unity's eulerAngles.x counts down.</summary>
        public float Pitch;

        public uint Buttons;

        /// <summary>Null, or in the order of Character.Axes. Each is from -1 to 1.</summary>
        public float[] Axes;

        /// <summary>The entity that is locked on to, or 0.</summary>
        public uint Target;

        internal unsafe void Write(Native.Input* to)
        {
            int axes = Axes == null ? 0 : Axes.Length;
            if (axes > MostAxes) throw new FootfallException($"an input has {MostAxes} axes at most");
            to->Size = (uint)sizeof(Native.Input);
            to->Buttons = Buttons;
            to->MoveX = MoveX; // Right is the character's right on both sides of the mirror.
            to->MoveY = MoveY;
            to->Look = Mirror.Yaw(Look);
            to->Pitch = Pitch;
            to->Target = Target;
            for (int i = 0; i < MostAxes; i++) to->Axes[i] = i < axes ? Axes[i] : 0;
        }
    }
}
