package com.example.console;

import reactor.netty.DisposableServer;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.server.HttpServer;

/**
 * Serves an application under /behind/proxy, and does not tell it so. It logs the browser
 * in, as a gateway would.
 */
final class PrefixProxy implements AutoCloseable {

	private static final String PREFIX = "/behind/proxy";

	private final DisposableServer server;

	PrefixProxy(int port, String authorization) {
		HttpClient client = HttpClient.newConnection().host("127.0.0.1").port(port);
		this.server = HttpServer.create()
			.host("127.0.0.1")
			.route((routes) -> routes.route((request) -> request.uri().startsWith(PREFIX + "/"),
					(request, response) -> client
						.headers((headers) -> headers.set(request.requestHeaders()).set("Authorization", authorization))
						.request(request.method())
						.uri(request.uri().substring(PREFIX.length()))
						.send(request.receive().retain())
						.response((answer, body) -> {
							response.status(answer.status());
							answer.responseHeaders()
								.forEach((header) -> response.addHeader(header.getKey(),
										header.getValue().replaceFirst("; Path=[^;]*", "; Path=" + PREFIX)));
							return response.send(body.retain());
						})))
			.bindNow();
	}

	String url(String path) {
		return "http://127.0.0.1:" + this.server.port() + PREFIX + path;
	}

	@Override
	public void close() {
		this.server.disposeNow();
	}

}
