package dev.firn.id.autoconfigure.ledger.mongodb;

import java.util.List;

import com.mongodb.WriteConcern;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.result.UpdateResult;
import org.bson.BsonDocument;
import org.bson.conversions.Bson;

/**
 * The ledger's collection, through one of the two drivers. It is used with no session, so
 * never inside a transaction of the application's.
 */
interface LedgerCollection {

	String NAME = "firn_ledger";

	/** Bounds a whole call, with its search for a primary and its retries. */
	long TIMEOUT_SECONDS = 10;

	/** What a majority has in its journals survives a crash and a failover. */
	static WriteConcern durable() {
		return WriteConcern.MAJORITY.withJournal(true);
	}

	String databaseName();

	/** Reads from the primary, and only what no failover can roll back. */
	List<BsonDocument> find(Bson filter, int limit);

	UpdateResult updateOne(Bson filter, Bson update, UpdateOptions options);

	BsonDocument askPrimary(Bson command);

}
