package dev.firn.id.autoconfigure.ledger.zookeeper;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Callable;

import dev.firn.id.internal.limits.RecordLimit;
import dev.firn.id.internal.store.KeyedRecord;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.ledger.NodeRecordFormat;
import org.apache.curator.RetryLoop;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.utils.ZKPaths;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.OpResult;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;

/**
 * A ledger in persistent znodes, one for each node number. An ephemeral one would take
 * its ceiling with it when the session ends.
 */
final class ZooKeeperLedger implements Ledger, AutoCloseable {

	private static final String CLOCK = "/firn/clock";

	/** Keeps a reply of the longest records below ZooKeeper's packet limit of 1 MB. */
	private static final int BATCH = 500;

	/** So many names fit in one packet, even with ten digits and a length each. */
	private static final int ALWAYS_LISTED = 74_000;

	private final CuratorFramework client;

	private final ZnodeText text;

	private final boolean ownsClient;

	ZooKeeperLedger(CuratorFramework client, boolean ownsClient) {
		this.client = client;
		this.text = new ZnodeText(client);
		this.ownsClient = ownsClient;
	}

	@Override
	public List<NodeRecord> records(Namespace namespace) {
		String parent = root(namespace) + "/nodes";
		return call(() -> {
			catchUp();
			Stat stat = this.client.checkExists().forPath(parent);
			if (stat == null) {
				return List.of();
			}
			if (stat.getNumChildren() > RecordLimit.MAX) {
				throw new LedgerException(RecordLimit.exceededIn(namespace.name()));
			}
			List<String> children = list(parent, stat.getNumChildren());
			List<NodeRecord> records = new ArrayList<>();
			for (int from = 0; from < children.size(); from += BATCH) {
				records.addAll(readAll(parent, children.subList(from, Math.min(from + BATCH, children.size()))));
			}
			return List.copyOf(records);
		});
	}

	/** A client answers too long a reply by dropping its connection. */
	private List<String> list(String parent, int count) throws Exception {
		try {
			return this.client.getChildren().forPath(parent);
		}
		catch (KeeperException.ConnectionLossException ex) {
			if (count <= ALWAYS_LISTED) {
				throw ex;
			}
			throw new LedgerException("The connection was lost while listing the " + count + " znodes under "
					+ absolute(parent) + ", whose names may not fit in one packet. Start this JVM with "
					+ "-Djute.maxbuffer=2000000, or delete records whose ceiling is long past.", ex);
		}
	}

	/** Curator has no batched read, and a fleet would take a round trip for each node. */
	private List<NodeRecord> readAll(String parent, List<String> children) throws Exception {
		List<Op> reads = children.stream().map((child) -> Op.getData(absolute(parent + "/" + child))).toList();
		List<OpResult> results = RetryLoop.callWithRetry(this.client.getZookeeperClient(),
				() -> zooKeeper().multi(reads));
		List<NodeRecord> records = new ArrayList<>();
		for (int i = 0; i < children.size(); i++) {
			String path = parent + "/" + children.get(i);
			if (results.get(i) instanceof OpResult.ErrorResult error) {
				throw new LedgerException("The znode " + absolute(path) + " cannot be read: "
						+ KeeperException.Code.get(error.getErr()) + ".");
			}
			records.add(parse(path, this.text.decode(path, ((OpResult.GetDataResult) results.get(i)).getData())));
		}
		return records;
	}

	@Override
	public Optional<NodeRecord> record(Namespace namespace, int number) {
		String path = node(namespace, number);
		return call(() -> read(path, new Stat())).map((line) -> parse(path, line));
	}

	@Override
	public boolean compareAndSet(Namespace namespace, long expectedVersion, NodeRecord next) {
		String path = node(namespace, next.number());
		String line = NodeRecordFormat.format(next);
		return call(() -> {
			Stat stat = new Stat();
			Optional<NodeRecord> current = read(path, stat).map((stored) -> parse(path, stored));
			if (current.map(NodeRecord::version).orElse(NodeRecord.ABSENT) != expectedVersion) {
				return false;
			}
			// After a lost reply Curator writes again, and collides with its own write.
			return (current.isEmpty() ? create(path, line) : replace(path, stat.getVersion(), line))
					|| read(path, stat).filter(line::equals).isPresent();
		});
	}

	@Override
	public Optional<String> layout(Namespace namespace) {
		return call(() -> read(root(namespace) + "/layout", new Stat()));
	}

	@Override
	public String recordLayout(Namespace namespace, String layout) {
		return call(() -> create(root(namespace) + "/layout", layout)) ? layout : layout(namespace)
			.orElseThrow(() -> new LedgerException("Namespace '" + namespace + "' was reset just now."));
	}

	/** ZooKeeper tells its time only as the time of a write, which the leader sets. */
	@Override
	public OptionalLong time() {
		return OptionalLong.of(call(() -> {
			if (this.client.checkExists().forPath(CLOCK) == null) {
				create(CLOCK, "");
			}
			return this.text.set(CLOCK, -1, "").getMtime();
		}));
	}

	@Override
	public String resetStatement(Namespace namespace) {
		return "deleteall " + absolute(root(namespace));
	}

	@Override
	public void close() {
		if (this.ownsClient) {
			this.client.close();
		}
	}

	private NodeRecord parse(String path, String line) {
		return KeyedRecord.parse(ZKPaths.getNodeFromPath(path), line, "the znode " + absolute(path));
	}

	private Optional<String> read(String path, Stat stat) throws Exception {
		catchUp();
		try {
			return Optional.of(this.text.get(path, stat));
		}
		catch (KeeperException.NoNodeException ex) {
			return Optional.empty();
		}
	}

	private boolean create(String path, String value) throws Exception {
		try {
			this.text.create(path, value);
			return true;
		}
		catch (KeeperException.NodeExistsException ex) {
			return false;
		}
	}

	private boolean replace(String path, int version, String value) throws Exception {
		try {
			this.text.set(path, version, value);
			return true;
		}
		catch (KeeperException.BadVersionException | KeeperException.NoNodeException ex) {
			return false;
		}
	}

	/**
	 * A follower may lag. It serves a session in order, so the read that follows waits
	 * for this sync.
	 */
	private void catchUp() throws Exception {
		zooKeeper().sync("/", (code, path, context) -> {
		}, null);
	}

	private ZooKeeper zooKeeper() throws Exception {
		return this.client.getZookeeperClient().getZooKeeper();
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
			throw new LedgerException("The call to ZooKeeper at "
					+ this.client.getZookeeperClient().getCurrentConnectionString() + " failed: " + ex + ".", ex);
		}
	}

	/** Adds the client's own namespace, as Curator does for the calls made through it. */
	private String absolute(String path) {
		String prefix = this.client.getNamespace();
		return prefix.isEmpty() ? path : ZKPaths.makePath(prefix, path);
	}

	private static String root(Namespace namespace) {
		return "/firn/namespaces/" + namespace;
	}

	private static String node(Namespace namespace, int number) {
		return root(namespace) + "/nodes/" + number;
	}

}
