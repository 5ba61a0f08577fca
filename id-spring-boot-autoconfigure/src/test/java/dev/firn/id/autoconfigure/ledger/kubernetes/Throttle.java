package dev.firn.id.autoconfigure.ledger.kubernetes;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;

/**
 * Stands before the real server, and turns requests for Leases away as its flow control
 * does: each method for some seconds from its first request.
 */
final class Throttle implements AutoCloseable {

	private final List<String> refused = new CopyOnWriteArrayList<>();

	private final Map<String, Long> firstSeen = new HashMap<>();

	private final KubernetesClient behind;

	private final Map<String, Integer> seconds;

	private final HttpServer server;

	private final KubernetesClient client;

	Throttle(KubernetesClient behind, Map<String, Integer> seconds) throws IOException {
		this.behind = behind;
		this.seconds = seconds;
		this.server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
		this.server.createContext("/", this::answer);
		this.server.start();
		this.client = new KubernetesClientBuilder()
			.withConfig(new ConfigBuilder(Config.empty())
				.withMasterUrl("http://127.0.0.1:" + this.server.getAddress().getPort())
				.withHttp2Disable(true)
				.build())
			.build();
	}

	KubernetesClient client() {
		return this.client;
	}

	/** The method of each request that was turned away. */
	List<String> refused() {
		return this.refused;
	}

	private void answer(HttpExchange exchange) throws IOException {
		String method = exchange.getRequestMethod();
		URI uri = exchange.getRequestURI();
		String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
		int wait = this.seconds.getOrDefault(method, 0);
		long now = System.nanoTime();
		if (uri.getPath().contains("/leases")
				&& now - this.firstSeen.computeIfAbsent(method, (first) -> now) < TimeUnit.SECONDS.toNanos(wait)) {
			this.refused.add(method);
			exchange.getResponseHeaders().set("Retry-After", Integer.toString(wait));
			send(exchange, 429, "Too many requests, please try again later.\n");
			return;
		}
		HttpClient http = this.behind.getHttpClient();
		HttpRequest.Builder request = http.newHttpRequestBuilder()
			.uri(URI.create(this.behind.getMasterUrl().toString()).resolve(uri));
		if (!body.isEmpty()) {
			request.method(method, exchange.getRequestHeaders().getFirst("Content-Type"), body);
		}
		HttpResponse<String> real = http.sendAsync(request.build(), String.class).join();
		send(exchange, real.code(), real.body());
	}

	private static void send(HttpExchange exchange, int code, String body) throws IOException {
		try (exchange) {
			exchange.sendResponseHeaders(code, 0);
			exchange.getResponseBody().write(body.getBytes(StandardCharsets.UTF_8));
		}
	}

	@Override
	public void close() {
		this.client.close();
		this.server.stop(0);
	}

}
