package com.example.kiosk;

import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

import static org.assertj.core.api.Assertions.assertThat;

/** A browser with cookies, which keeps every answer that it gets, headers included. */
final class Visitor {

	private static final Pattern LINK = Pattern.compile("href\"?[=:] ?\"([^\"]+)\"");

	final StringBuilder seen = new StringBuilder();

	private final HttpClient http = HttpClient.newBuilder().cookieHandler(new CookieManager()).build();

	private final URI server;

	Visitor(String server) {
		this.server = URI.create(server);
	}

	HttpResponse<String> get(String path) throws Exception {
		return send(HttpRequest.newBuilder(this.server.resolve(path)));
	}

	HttpResponse<String> post(String path, String type, String body) throws Exception {
		return send(HttpRequest.newBuilder(this.server.resolve(path))
			.header("Content-Type", type)
			.POST(HttpRequest.BodyPublishers.ofString(body)));
	}

	String ask(String query) throws Exception {
		return post("/graphql", "application/json", "{\"query\":\"" + query.replace("'", "\\\"") + "\"}").body();
	}

	/**
	 * Follows every link and redirect from a page on, and returns the paths that
	 * answered.
	 */
	Set<String> followAllFrom(String start) throws Exception {
		Set<String> visited = new TreeSet<>();
		Deque<String> waiting = new ArrayDeque<>(List.of(start));
		while (!waiting.isEmpty()) {
			String path = this.server.resolve(waiting.remove()).getPath();
			if (visited.add(path)) {
				HttpResponse<String> answer = get(path);
				assertThat(answer.statusCode()).as("%s: %s", path, answer.body()).isIn(200, 302);
				waiting.addAll(answer.headers().allValues("Location"));
				LINK.matcher(answer.body()).results().forEach((link) -> waiting.add(link.group(1)));
			}
		}
		return visited;
	}

	private HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
		HttpResponse<String> answer = this.http.send(request.build(), HttpResponse.BodyHandlers.ofString());
		this.seen.append(answer.headers().map()).append(answer.body());
		return answer;
	}

}
