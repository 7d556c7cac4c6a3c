package io.touchline.pipelines;

/** All options of {@link TouchlineGraph}: those of {@code touchline run}, but for the engine's. */
public interface TouchlineOptions
    extends SourceOptions,
        InputOptions,
        FrameOptions,
        MeasureOptions,
        AppOptions,
        FolderOptions,
        ServerOptions,
        BrokerOptions {}
