package dev.weir.companion.client;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.weir.companion.protocol.CompanionGrpc;
import dev.weir.companion.protocol.CompanionGrpc.CompanionBlockingStub;
import dev.weir.companion.wire.Handshake;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.MultiThreadIoEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.nio.NioIoHandler;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioSocketChannel;
import io.grpc.netty.shaded.io.netty.util.concurrent.DefaultThreadFactory;
import io.grpc.stub.MetadataUtils;

/**
 * A channel to a companion, with a thread of its own. The threads that gRPC shares would end some time after the job,
 * when a cluster has closed the class loader that they need to do so.
 */
final class Connection implements AutoCloseable {
    static final String THREAD = "weir-companion-channel";

    private static final long CLOSING_SECONDS = 5;

    private final EventLoopGroup loop;
    private final ManagedChannel channel;

    Connection(int port, String secret) {
        Metadata headers = new Metadata();
        headers.put(Handshake.SECRET_HEADER, secret);
        loop = new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory(THREAD, true), NioIoHandler.newFactory());
        channel = NettyChannelBuilder.forAddress(Handshake.addressAt(port), InsecureChannelCredentials.create())
                .eventLoopGroup(loop)
                .channelType(NioSocketChannel.class)
                .directExecutor()
                .offloadExecutor(Runnable::run)
                .flowControlWindow(Handshake.WINDOW_BYTES)
                .maxInboundMessageSize(Integer.MAX_VALUE)
                .disableRetry()
                .intercept(MetadataUtils.newAttachHeadersInterceptor(headers))
                .build();
    }

    CompanionBlockingStub stub() {
        return CompanionGrpc.newBlockingStub(channel);
    }

    @Override
    public void close() {
        try {
            channel.shutdownNow().awaitTermination(CLOSING_SECONDS, SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        loop.shutdownGracefully(0, CLOSING_SECONDS, SECONDS).awaitUninterruptibly(CLOSING_SECONDS, SECONDS);
    }
}
