namespace Footfall
{
    public enum ParameterType { Float, Int, Bool, Trigger }

    /// <summary>The names behind the indices. One object serves all its entities.</summary>
    public sealed unsafe class Character
    {
        public readonly string Name;
        public readonly ulong BundleHash;
        public readonly Items<string> Buttons, Axes, Parameters, Curves, Layers, Attachments, Joints;

        /// <summary>For each layer.</summary>
        public readonly Items<Items<string>> States = new Items<Items<string>>();

        /// <summary>For each parameter.</summary>
        public readonly Items<ParameterType> ParameterTypes = new Items<ParameterType>();

        /// <summary>For each joint: an earlier one, or -1.</summary>
        public readonly Items<int> Parents = new Items<int>();

        internal Character(Native.Character* from)
        {
            Name = Utf8Reader.Decode(from->Name);
            BundleHash = from->BundleHash;
            Buttons = Read(from->Buttons);
            Axes = Read(from->Axes);
            Parameters = Read(from->Parameters);
            Curves = Read(from->Curves);
            Layers = Read(from->Layers);
            Attachments = Read(from->Attachments);
            Joints = Read(from->Joints);
            for (int i = 0; i < Layers.Count; i++) States.List.Add(Read(from->States[i]));
            for (int i = 0; i < Joints.Count; i++) Parents.List.Add(from->Parents[i]);
            for (int i = 0; i < Parameters.Count; i++)
            {
                ParameterTypes.List.Add((ParameterType)from->ParameterTypes[i]);
            }
        }

        /// <summary>A bit for ClientInput.Buttons. Throws if there is none of that name.</summary>
        public uint Button(string name) => 1u << Find(Buttons, name);

        internal static Items<string> Read(Native.Names from)
        {
            var names = new Items<string>();
            for (int i = 0; i < (int)from.Count; i++) names.List.Add(Utf8Reader.Decode(from.Items[i]));
            return names;
        }

        internal static int Find(Items<string> names, string name)
        {
            int index = names.IndexOf(name);
            if (index >= 0) return index;

            using (var pins = new Utf8Pins()) // The library words the error.
            {
                var items = (byte**)pins.Pin(new System.IntPtr[names.Count]);
                for (int i = 0; i < names.Count; i++) items[i] = pins.Of(names[i]);
                var list = new Native.Names { Items = items, Count = (System.UIntPtr)names.Count };
                return Native.Check(Native.footfall_find(&list, pins.Of(name)));
            }
        }
    }
}
