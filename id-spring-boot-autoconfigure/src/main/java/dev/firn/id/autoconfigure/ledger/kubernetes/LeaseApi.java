package dev.firn.id.autoconfigure.ledger.kubernetes;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.LedgerException;
import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseList;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.RequestConfig;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import org.jspecify.annotations.Nullable;

import org.springframework.core.NestedExceptionUtils;
import org.springframework.util.StringUtils;

/**
 * The requests that the ledger makes in one Kubernetes namespace. They go through
 * fabric8's HTTP client, because its typed calls hide an answer's headers.
 */
final class LeaseApi {

	private static final int TIMEOUT = 10_000;

	/** How long a request waits for a busy server. A start gives each call 30 s. */
	private static final long PATIENCE = TimeUnit.SECONDS.toNanos(20);

	/** A wild Retry-After must not keep a node from its ledger for long. */
	private static final long LONGEST_PAUSE_SECONDS = 60;

	private static final int TOO_MANY_REQUESTS = 429;

	private static final int PAGE = 500;

	private static final String JSON = "application/json";

	/** The {@link System#nanoTime()} before which the server wants no request. */
	private final AtomicLong quietUntil = new AtomicLong(System.nanoTime());

	private final KubernetesClient client;

	private final String place;

	private final String leases;

	LeaseApi(KubernetesClient client, String place) {
		// The generator has its own retries. A write that the client sent again would
		// collide with itself, and look refused.
		RequestConfig once = new RequestConfigBuilder(client.getConfiguration().getRequestConfig())
			.withRequestRetryBackoffLimit(0)
			.build();
		this.client = client.newClient(once).adapt(KubernetesClient.class);
		this.place = place;
		this.leases = "apis/coordination.k8s.io/v1/namespaces/" + place + "/leases";
	}

	Optional<Lease> get(String name) {
		HttpResponse<String> answer = sendWhenWelcome(request(this.leases + "/" + name));
		return (answer.code() != 404) ? Optional.of(read(answer, Lease.class)) : Optional.empty();
	}

	/**
	 * Names no resourceVersion, so all pages come from one snapshot that holds every
	 * confirmed write. With an older etcd, that reads every Lease of the namespace.
	 */
	LeaseList page(String selector, @Nullable String after) {
		return list(selector, (after != null) ? "&continue=" + URLEncoder.encode(after, StandardCharsets.UTF_8) : "");
	}

	/** Version 0 lets the API server answer from its memory, which may lag. */
	LeaseList cachedPage(String selector, @Nullable String after) {
		return (after != null) ? page(selector, after) : list(selector, "&resourceVersion=0");
	}

	private LeaseList list(String selector, String from) {
		String query = "?limit=" + PAGE + "&labelSelector=" + URLEncoder.encode(selector, StandardCharsets.UTF_8);
		return read(sendWhenWelcome(request(this.leases + query + from)), LeaseList.class);
	}

	HttpResponse<String> create(Lease lease) {
		return sendWhenWelcome(request(this.leases).post(JSON, this.client.getKubernetesSerialization().asJson(lease)));
	}

	HttpResponse<String> patch(String name, List<Map<String, String>> steps) {
		return sendWhenWelcome(request(this.leases + "/" + name).patch("application/json-patch+json",
				this.client.getKubernetesSerialization().asJson(steps)));
	}

	/** The server tells only its second, in the header of any answer, even a refusal. */
	Instant date() {
		String date = send(request("version").build()).header("Date");
		if (date == null) {
			throw failure("its answer has no Date header.", null);
		}
		return DateTimeFormatter.RFC_1123_DATE_TIME.parse(date, Instant::from);
	}

	/** Describes an answer that is no success. A proxy's has no Status in it. */
	LedgerException refusal(HttpResponse<String> answer) {
		String reason = String.valueOf(answer.header("Content-Type")).startsWith(JSON)
				? String.valueOf(parse(answer, Status.class).getMessage()) : answer.message();
		return failure(
				answer.code() + ", " + Text.printable(reason) + "."
						+ ((answer.code() != 403) ? "" : " The service account needs a Role in the namespace '"
								+ this.place + "' with get, list, create and patch on leases.coordination.k8s.io."),
				null);
	}

	private HttpRequest.Builder request(String path) {
		return this.client.getHttpClient()
			.newHttpRequestBuilder()
			.uri(this.client.getMasterUrl() + path)
			.timeout(TIMEOUT, TimeUnit.MILLISECONDS);
	}

	/** A 429 says that nothing was done, so even a write may be sent again. */
	private HttpResponse<String> sendWhenWelcome(HttpRequest.Builder request) {
		long deadline = System.nanoTime() + PATIENCE;
		while (true) {
			awaitTurn(deadline);
			HttpResponse<String> answer = send(request.build());
			if (answer.code() != TOO_MANY_REQUESTS) {
				return answer;
			}
			this.quietUntil.set(System.nanoTime() + TimeUnit.SECONDS.toNanos(secondsAskedFor(answer)));
		}
	}

	private static long secondsAskedFor(HttpResponse<String> answer) {
		String asked = String.valueOf(answer.header("Retry-After"));
		return asked.matches("[1-9]\\d{0,17}") ? Math.min(Long.parseLong(asked), LONGEST_PAUSE_SECONDS) : 1;
	}

	private void awaitTurn(long deadline) {
		long until = this.quietUntil.get();
		if (until - deadline > 0) {
			throw failure(TOO_MANY_REQUESTS + ", the server has too many requests, and asks for more patience than "
					+ Text.span(TimeUnit.NANOSECONDS.toMillis(PATIENCE)) + ". Check its load and its flow control.",
					null);
		}
		try {
			TimeUnit.NANOSECONDS.sleep(until - System.nanoTime());
		}
		catch (InterruptedException ex) {
			throw interrupted(ex);
		}
	}

	private HttpResponse<String> send(HttpRequest request) {
		try {
			return this.client.getHttpClient().sendAsync(request, String.class).get();
		}
		catch (InterruptedException ex) {
			throw interrupted(ex);
		}
		catch (ExecutionException | RuntimeException ex) {
			throw failure(ex);
		}
	}

	private <T> T read(HttpResponse<String> answer, Class<T> type) {
		if (!answer.isSuccessful()) {
			throw refusal(answer);
		}
		return parse(answer, type);
	}

	private <T> T parse(HttpResponse<String> answer, Class<T> type) {
		if (!StringUtils.hasText(answer.body())) {
			throw failure(answer.code() + ", with an empty answer.", null);
		}
		try {
			return this.client.getKubernetesSerialization().unmarshal(answer.body(), type);
		}
		catch (RuntimeException ex) {
			throw failure(ex);
		}
	}

	private LedgerException interrupted(InterruptedException cause) {
		Thread.currentThread().interrupt();
		return failure(cause);
	}

	private LedgerException failure(Exception cause) {
		return failure(Text.causeOf(NestedExceptionUtils.getMostSpecificCause(cause)) + ".", cause);
	}

	private LedgerException failure(String why, @Nullable Exception cause) {
		return new LedgerException("The call to Kubernetes at " + this.client.getMasterUrl() + " failed: " + why,
				cause);
	}

}
