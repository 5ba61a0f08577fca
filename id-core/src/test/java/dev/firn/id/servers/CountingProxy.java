package dev.firn.id.servers;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * Relays connections to a server on loopback, and counts the round trips on the wire: the
 * times that a client speaks after the server has.
 */
public final class CountingProxy implements AutoCloseable {

	/** For a pool's check of an idle connection, which is not counted. */
	public static final String UNCOUNTED = "SELECT 'alive'";

	private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());

	private final List<String> trips = new CopyOnWriteArrayList<>();

	private final int target;

	private volatile boolean counting;

	public CountingProxy(LocalServer server) throws IOException {
		this.target = server.port();
		untilClosed(() -> {
			while (true) {
				relay(this.listener.accept());
			}
		});
	}

	/** Makes a URL of the server lead here. */
	public String reroute(String url) {
		return url.replace(":" + this.target + "/", ":" + this.listener.getLocalPort() + "/");
	}

	/** Returns the legible part of what began each round trip. */
	public List<String> tripsOf(Runnable work) {
		this.trips.clear();
		this.counting = true;
		work.run();
		this.counting = false;
		return List.copyOf(this.trips);
	}

	private void relay(Socket client) throws IOException {
		Socket server = new Socket(InetAddress.getLoopbackAddress(), this.target);
		AtomicBoolean answered = new AtomicBoolean(true);
		copy(client, server, (text) -> {
			if (answered.getAndSet(false) && !text.contains(UNCOUNTED)) {
				this.trips.add(text.replaceAll("[^ -~]", ""));
			}
		});
		copy(server, client, (text) -> {
			// A request that does not wait for this answer must get here before it.
			LockSupport.parkNanos(this.counting ? Duration.ofMillis(100).toNanos() : 0);
			answered.set(true);
		});
	}

	private static void copy(Socket from, Socket to, Consumer<String> listener) {
		untilClosed(() -> {
			try (from; to) {
				to.setTcpNoDelay(true);
				byte[] buffer = new byte[65_536];
				for (int count; (count = from.getInputStream().read(buffer)) > 0;) {
					listener.accept(new String(buffer, 0, count, StandardCharsets.ISO_8859_1));
					to.getOutputStream().write(buffer, 0, count);
				}
			}
		});
	}

	private static void untilClosed(Work work) {
		Thread thread = new Thread(() -> {
			try {
				work.run();
			}
			catch (IOException closed) {
				// One end has hung up.
			}
		});
		thread.setDaemon(true);
		thread.start();
	}

	@Override
	public void close() throws IOException {
		this.listener.close();
	}

	private interface Work {

		void run() throws IOException;

	}

}
