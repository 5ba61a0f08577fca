package dev.firn.id.autoconfigure.ledger.mongodb;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;

import com.mongodb.MongoException;
import com.mongodb.MongoSecurityException;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.firn.id.internal.limits.RecordLimit;
import dev.firn.id.internal.store.KeyedRecord;
import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.ledger.NodeRecordFormat;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonString;
import org.bson.conversions.Bson;

/**
 * A ledger in one MongoDB collection, with a line of text in each document. The key says
 * what the line is, so the collection needs no index of its own.
 */
final class MongoLedger implements Ledger {

	private static final String KEY = "_id";

	private static final String VALUE = "value";

	private static final int UNAUTHORIZED = 13;

	private final LedgerCollection collection;

	MongoLedger(LedgerCollection collection) {
		this.collection = collection;
	}

	@Override
	public List<NodeRecord> records(Namespace namespace) {
		String folder = namespace + "/nodes";
		// '0' is the character after '/'.
		List<BsonDocument> all = call(() -> this.collection
			.find(Filters.and(Filters.gte(KEY, folder + "/"), Filters.lt(KEY, folder + "0")), RecordLimit.MAX + 1));
		if (all.size() > RecordLimit.MAX) {
			throw new LedgerException(RecordLimit.exceededIn(namespace.name()));
		}
		return all.stream().map((document) -> parse(namespace, document)).toList();
	}

	@Override
	public Optional<NodeRecord> record(Namespace namespace, int number) {
		return find(nodeKey(namespace, number)).map((document) -> parse(namespace, document));
	}

	@Override
	public boolean compareAndSet(Namespace namespace, long expectedVersion, NodeRecord next) {
		String key = nodeKey(namespace, next.number());
		String line = NodeRecordFormat.format(next);
		if (expectedVersion == NodeRecord.ABSENT) {
			return insert(key, line);
		}
		Bson expected = Filters.and(Filters.eq(key),
				Filters.regex(VALUE, "^v1 number=" + next.number() + " version=" + expectedVersion + " "));
		return call(() -> this.collection.updateOne(expected, Updates.set(VALUE, line), new UpdateOptions()))
			.getMatchedCount() == 1;
	}

	@Override
	public Optional<String> layout(Namespace namespace) {
		return find(layoutKey(namespace)).map(MongoLedger::line);
	}

	@Override
	public String recordLayout(Namespace namespace, String layout) {
		return insert(layoutKey(namespace), layout) ? layout : layout(namespace)
			.orElseThrow(() -> new LedgerException("Namespace '" + namespace + "' was reset just now."));
	}

	@Override
	public OptionalLong time() {
		BsonDocument hello = call(() -> this.collection.askPrimary(new BsonDocument("hello", new BsonInt32(1))));
		return OptionalLong.of(hello.getDateTime("localTime").getValue());
	}

	/** For mongosh. A database's name holds no double quote and no backslash. */
	@Override
	public String resetStatement(Namespace namespace) {
		return "db.getSiblingDB(\"" + this.collection.databaseName() + "\")." + LedgerCollection.NAME
				+ ".deleteMany({_id: {$gte: \"" + namespace + "/\", $lt: \"" + namespace + "0\"}})";
	}

	private Optional<BsonDocument> find(String key) {
		return call(() -> this.collection.find(Filters.eq(key), 1)).stream().findAny();
	}

	/** Returns false if the key is taken. The server settles a race between upserts. */
	private boolean insert(String key, String line) {
		return call(() -> this.collection.updateOne(Filters.eq(key), Updates.setOnInsert(VALUE, line),
				new UpdateOptions().upsert(true)))
			.getUpsertedId() != null;
	}

	private static <T> T call(Supplier<T> operation) {
		try {
			return operation.get();
		}
		catch (MongoException ex) {
			throw new LedgerException("The MongoDB call failed: " + Text.causeOf(ex) + " " + remedyFor(ex), ex);
		}
	}

	private static String remedyFor(MongoException failure) {
		if (failure instanceof MongoSecurityException || failure.getCode() == UNAUTHORIZED) {
			return "Check that this user can log in, and may find, insert and update in " + LedgerCollection.NAME + ".";
		}
		return "Check that the primary can be reached, and that a majority of the voting members can store a write. "
				+ "An arbiter stores nothing, so beside one a primary needs its secondary.";
	}

	private static NodeRecord parse(Namespace namespace, BsonDocument document) {
		String key = document.getString(KEY).getValue();
		return KeyedRecord.parse(key.substring((namespace + "/nodes/").length()), line(document), place(document));
	}

	private static String line(BsonDocument document) {
		if (document.get(VALUE) instanceof BsonString line) {
			return line.getValue();
		}
		throw new LedgerException(
				"The " + Text.brief(place(document)) + " is damaged: it has no text in 'value'. Repair it.");
	}

	private static String place(BsonDocument document) {
		return "document " + document.getString(KEY).getValue() + " of " + LedgerCollection.NAME;
	}

	private static String nodeKey(Namespace namespace, int number) {
		return namespace + "/nodes/" + number;
	}

	private static String layoutKey(Namespace namespace) {
		return namespace + "/layout";
	}

}
