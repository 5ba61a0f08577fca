package dev.firn.id.autoconfigure.ledger.kubernetes;

import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;

import dev.firn.id.internal.limits.RecordLimit;
import dev.firn.id.internal.store.CachingStore;
import dev.firn.id.internal.store.KeyedRecord;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.ledger.NodeRecordFormat;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseList;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.http.HttpResponse;
import org.jspecify.annotations.Nullable;

import org.springframework.util.StringUtils;

/**
 * A ledger in Lease objects, one for each node number. They have no owner, since one that
 * went with its pod would take the ceiling along.
 */
final class KubernetesLedger implements Ledger, CachingStore, AutoCloseable {

	private static final String RECORD = "firn.dev/record";

	private static final String RECORD_PATH = "/metadata/annotations/" + RECORD.replace("/", "~1");

	private static final String LABEL_PATH = "/metadata/labels/" + LeaseSet.LABEL.replace("/", "~1");

	/** The answers to a write whose Lease is gone, exists already, or fails its test. */
	private static final Set<Integer> LOST_RACE = Set.of(404, 409, 422);

	/** What this ledger last stored in each Lease that it has not released, by name. */
	private final Map<String, NodeRecord> lastWritten = new ConcurrentHashMap<>();

	private final KubernetesClient client;

	private final LeaseApi leases;

	private final boolean ownsClient;

	private final String place;

	private final Clock clock;

	/**
	 * @param place the Kubernetes namespace
	 */
	KubernetesLedger(KubernetesClient client, boolean ownsClient, String place, Clock clock) {
		this.client = client;
		this.leases = new LeaseApi(client, place);
		this.ownsClient = ownsClient;
		this.place = place;
		this.clock = clock;
	}

	@Override
	public List<NodeRecord> records(Namespace namespace) {
		return list(namespace, this.leases::page);
	}

	@Override
	public List<NodeRecord> cachedRecords(Namespace namespace) {
		return list(namespace, this.leases::cachedPage);
	}

	private List<NodeRecord> list(Namespace namespace, BiFunction<String, @Nullable String, LeaseList> pages) {
		LeaseSet set = LeaseSet.of(namespace);
		List<NodeRecord> records = new ArrayList<>();
		String next = null;
		do {
			LeaseList page = pages.apply(set.selector(), next);
			page.getItems()
				.stream()
				.filter((lease) -> !lease.getMetadata().getName().equals(set.layout()))
				.forEach((lease) -> records.add(parse(set, lease)));
			if (records.size() > RecordLimit.MAX) {
				throw new LedgerException(RecordLimit.exceededIn(namespace.name()));
			}
			next = page.getMetadata().getContinue();
		}
		while (StringUtils.hasLength(next));
		return List.copyOf(records);
	}

	@Override
	public Optional<NodeRecord> record(Namespace namespace, int number) {
		LeaseSet set = LeaseSet.of(namespace);
		return this.leases.get(set.node(number)).map((lease) -> parse(set, lease));
	}

	@Override
	public boolean compareAndSet(Namespace namespace, long expectedVersion, NodeRecord next) {
		LeaseSet set = LeaseSet.of(namespace);
		String name = set.node(next.number());
		String line = NodeRecordFormat.format(next);
		boolean stored = replaceOwn(set, name, expectedVersion, line) || readAndWrite(set, name, expectedVersion, line);
		if (stored && !next.released()) {
			this.lastWritten.put(name, next);
		}
		return stored;
	}

	/**
	 * A renewal replaces the line that this ledger wrote last, so it need not read it.
	 * The server still compares that line with the stored one.
	 * @return false if nothing was written, and only a read can tell why
	 */
	private boolean replaceOwn(LeaseSet set, String name, long expectedVersion, String line) {
		NodeRecord own = this.lastWritten.remove(name);
		if (own == null || own.version() != expectedVersion) {
			return false;
		}
		HttpResponse<String> answer = replace(set, name, NodeRecordFormat.format(own), line);
		// After any other failure, the write may have been applied.
		if (!answer.isSuccessful() && !LOST_RACE.contains(answer.code())) {
			throw this.leases.refusal(answer);
		}
		return answer.isSuccessful();
	}

	private boolean readAndWrite(LeaseSet set, String name, long expectedVersion, String line) {
		Optional<Lease> current = this.leases.get(name);
		long version = current.map((lease) -> parse(set, lease).version()).orElse(NodeRecord.ABSENT);
		return version == expectedVersion && write(set, name, current, line);
	}

	@Override
	public Optional<String> layout(Namespace namespace) {
		LeaseSet set = LeaseSet.of(namespace);
		return this.leases.get(set.layout()).map((lease) -> line(set, lease));
	}

	@Override
	public String recordLayout(Namespace namespace, String layout) {
		LeaseSet set = LeaseSet.of(namespace);
		return write(set, set.layout(), Optional.empty(), layout) ? layout : layout(namespace)
			.orElseThrow(() -> new LedgerException("Namespace '" + namespace + "' was reset just now."));
	}

	/**
	 * The server tells only its second, so this returns the moment in that second that is
	 * nearest to our clock. A right clock then shows no skew, and the claims of nodes
	 * with right clocks keep their order within a second.
	 */
	@Override
	public OptionalLong time() {
		long second = this.leases.date().toEpochMilli();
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

	/** Stores the line unless the Lease has changed since it was read. */
	private boolean write(LeaseSet set, String name, Optional<Lease> read, String line) {
		Optional<String> before = read.map((lease) -> line(set, lease));
		HttpResponse<String> answer = before.map((expected) -> replace(set, name, expected, line))
			.orElseGet(() -> create(set, name, line));
		if (answer.isSuccessful()) {
			return true;
		}
		// An admission policy, a quota or a missing namespace has the same codes.
		if (LOST_RACE.contains(answer.code())
				&& !this.leases.get(name).map((lease) -> line(set, lease)).equals(before)) {
			return false;
		}
		throw this.leases.refusal(answer);
	}

	private HttpResponse<String> create(LeaseSet set, String name, String line) {
		ObjectMeta metadata = new ObjectMeta();
		metadata.setName(name);
		metadata.setLabels(Map.of(LeaseSet.LABEL, set.label()));
		metadata.setAnnotations(Map.of(RECORD, line));
		Lease lease = new Lease();
		lease.setMetadata(metadata);
		return this.leases.create(lease);
	}

	/**
	 * Compares the line itself. A PUT would bring a deleted Lease back whatever its
	 * resourceVersion, and a restored etcd gives out the same resourceVersions again.
	 */
	private HttpResponse<String> replace(LeaseSet set, String name, String expected, String line) {
		List<Map<String, String>> patch = List.of(Map.of("op", "test", "path", LABEL_PATH, "value", set.label()),
				Map.of("op", "test", "path", RECORD_PATH, "value", expected),
				Map.of("op", "replace", "path", RECORD_PATH, "value", line));
		return this.leases.patch(name, patch);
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

}
