package dev.firn.id.autoconfigure.kubernetes;

import java.time.Clock;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

import dev.firn.id.internal.limits.RecordLimit;
import dev.firn.id.internal.stored.KeyedRecord;
import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.ledger.NodeRecordFormat;
import io.fabric8.kubernetes.api.model.ListOptions;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseList;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.RequestConfig;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import io.fabric8.kubernetes.client.dsl.NonNamespaceOperation;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;

import org.springframework.core.NestedExceptionUtils;
import org.springframework.util.StringUtils;

/**
 * A ledger in Lease objects, one for each node number. They have no owner, since one that
 * went with its pod would take the ceiling along.
 */
final class KubernetesLedger implements Ledger, AutoCloseable {

	private static final String RECORD = "firn.dev/record";

	private static final String RECORD_PATH = "/metadata/annotations/" + RECORD.replace("/", "~1");

	private static final int TIMEOUT = 10_000;

	private static final long PAGE = 500;

	/** The answers to a write whose Lease is gone, exists already, or fails its test. */
	private static final Set<Integer> LOST_RACE = Set.of(404, 409, 422);

	private final KubernetesClient client;

	private final boolean ownsClient;

	private final String place;

	private final Clock clock;

	/**
	 * @param place the Kubernetes namespace
	 */
	KubernetesLedger(KubernetesClient client, boolean ownsClient, String place, Clock clock) {
		// The generator has its own retries. A write that the client sent again would
		// collide with itself, and look refused.
		RequestConfig once = new RequestConfigBuilder(client.getConfiguration().getRequestConfig())
			.withRequestRetryBackoffLimit(0)
			.withRequestTimeout(TIMEOUT)
			.build();
		this.client = client.newClient(once).adapt(KubernetesClient.class);
		this.ownsClient = ownsClient;
		this.place = place;
		this.clock = clock;
	}

	@Override
	public List<NodeRecord> records(Namespace namespace) {
		LeaseSet set = LeaseSet.of(namespace);
		List<NodeRecord> records = new ArrayList<>();
		// With no resourceVersion, the pages show one moment, and that is the present.
		ListOptions options = new ListOptions();
		options.setLabelSelector(set.selector());
		options.setLimit(PAGE);
		do {
			LeaseList page = call(() -> leases().list(options));
			page.getItems()
				.stream()
				.filter((lease) -> !lease.getMetadata().getName().equals(set.layout()))
				.forEach((lease) -> records.add(parse(set, lease)));
			if (records.size() > RecordLimit.MAX) {
				throw new LedgerException(RecordLimit.exceededIn(namespace.name()));
			}
			options.setContinue(page.getMetadata().getContinue());
		}
		while (StringUtils.hasLength(options.getContinue()));
		return List.copyOf(records);
	}

	@Override
	public Optional<NodeRecord> record(Namespace namespace, int number) {
		LeaseSet set = LeaseSet.of(namespace);
		return read(set.node(number)).map((lease) -> parse(set, lease));
	}

	@Override
	public boolean compareAndSet(Namespace namespace, long expectedVersion, NodeRecord next) {
		LeaseSet set = LeaseSet.of(namespace);
		String name = set.node(next.number());
		Optional<Lease> current = read(name);
		if (current.map((lease) -> parse(set, lease).version()).orElse(NodeRecord.ABSENT) != expectedVersion) {
			return false;
		}
		return write(set, name, current, NodeRecordFormat.format(next));
	}

	@Override
	public Optional<String> layout(Namespace namespace) {
		LeaseSet set = LeaseSet.of(namespace);
		return read(set.layout()).map((lease) -> line(set, lease));
	}

	@Override
	public String recordLayout(Namespace namespace, String layout) {
		LeaseSet set = LeaseSet.of(namespace);
		return write(set, set.layout(), Optional.empty(), layout) ? layout : layout(namespace)
			.orElseThrow(() -> new LedgerException("Namespace '" + namespace + "' was reset just now."));
	}

	/**
	 * The server tells only its second, in the header of any answer, a refusal included.
	 * The moment in that second that is nearest to our clock shows no skew that is not
	 * there, and keeps the order of claims among nodes whose clocks are right.
	 */
	@Override
	public OptionalLong time() {
		long second = call(() -> {
			HttpClient http = this.client.getHttpClient();
			HttpRequest request = http.newHttpRequestBuilder()
				.uri(this.client.getMasterUrl() + "version")
				.timeout(TIMEOUT, TimeUnit.MILLISECONDS)
				.build();
			String date = http.sendAsync(request, String.class).get().header("Date");
			if (date == null) {
				throw new IllegalStateException("its answer has no Date header");
			}
			return DateTimeFormatter.RFC_1123_DATE_TIME.parse(date, Instant::from).toEpochMilli();
		});
		return OptionalLong.of(Math.max(second, Math.min(this.clock.millis(), second + 999)));
	}

	@Override
	public String resetStatement(Namespace namespace) {
		return "kubectl delete leases -n " + this.place + " -l " + LeaseSet.of(namespace).selector();
	}

	@Override
	public void close() {
		if (this.ownsClient) {
			this.client.close();
		}
	}

	private Optional<Lease> read(String name) {
		return Optional.ofNullable(call(() -> leases().withName(name).get()));
	}

	/** Stores the line unless the Lease has changed since it was read. */
	private boolean write(LeaseSet set, String name, Optional<Lease> read, String line) {
		Optional<String> before = read.map((lease) -> line(set, lease));
		return call(() -> {
			try {
				read.ifPresentOrElse((lease) -> replace(lease, line(set, lease), line), () -> create(set, name, line));
				return true;
			}
			catch (KubernetesClientException ex) {
				// An admission policy, a quota or a missing namespace has the same codes.
				if (LOST_RACE.contains(ex.getCode()) && !read(name).map((lease) -> line(set, lease)).equals(before)) {
					return false;
				}
				throw ex;
			}
		});
	}

	private void create(LeaseSet set, String name, String line) {
		ObjectMeta metadata = new ObjectMeta();
		metadata.setName(name);
		metadata.setLabels(Map.of(LeaseSet.LABEL, set.label()));
		metadata.setAnnotations(Map.of(RECORD, line));
		Lease lease = new Lease();
		lease.setMetadata(metadata);
		leases().resource(lease).create();
	}

	/**
	 * Compares the line itself. A PUT would bring a deleted Lease back whatever its
	 * resourceVersion, and a restored etcd gives out the same resourceVersions again.
	 */
	private void replace(Lease lease, String expected, String line) {
		List<Map<String, String>> patch = List.of(Map.of("op", "test", "path", RECORD_PATH, "value", expected),
				Map.of("op", "replace", "path", RECORD_PATH, "value", line));
		leases().resource(lease)
			.patch(PatchContext.of(PatchType.JSON), this.client.getKubernetesSerialization().asJson(patch));
	}

	private NodeRecord parse(LeaseSet set, Lease lease) {
		return KeyedRecord.parse(set.numberIn(lease.getMetadata().getName()), line(set, lease), describe(lease));
	}

	/** A Lease that has lost its label is missing from every list. */
	private String line(LeaseSet set, Lease lease) {
		String line = lease.getMetadata().getAnnotations().get(RECORD);
		if (line == null || !set.label().equals(lease.getMetadata().getLabels().get(LeaseSet.LABEL))) {
			throw new LedgerException("The ledger is damaged: " + describe(lease) + " lacks the "
					+ ((line == null) ? "annotation " + RECORD : "label " + set.selector()) + ". Put it back.");
		}
		return line;
	}

	private String describe(Lease lease) {
		return "the Lease " + this.place + "/" + lease.getMetadata().getName();
	}

	private NonNamespaceOperation<Lease, LeaseList, Resource<Lease>> leases() {
		return this.client.leases().inNamespace(this.place);
	}

	private <T> T call(Callable<T> operation) {
		try {
			return operation.call();
		}
		catch (LedgerException ex) {
			throw ex;
		}
		catch (Exception ex) {
			if (ex instanceof InterruptedException) {
				Thread.currentThread().interrupt();
			}
			throw new LedgerException("The call to Kubernetes at " + this.client.getMasterUrl() + " failed: " + why(ex),
					ex);
		}
	}

	private String why(Exception failure) {
		if (failure instanceof KubernetesClientException answer && answer.getStatus() != null) {
			return answer.getCode() + ", " + Text.printable(String.valueOf(answer.getStatus().getMessage())) + "."
					+ ((answer.getCode() != 403) ? "" : " The service account needs a Role in the namespace '"
							+ this.place + "' with get, list, create and patch on leases.coordination.k8s.io.");
		}
		return Text.causeOf(NestedExceptionUtils.getMostSpecificCause(failure)) + ".";
	}

}
