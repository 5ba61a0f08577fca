package dev.firn.id.autoconfigure.ledger.mongodb;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

import com.mongodb.MongoClientSettings;
import com.mongodb.ReadConcern;
import com.mongodb.ReadPreference;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.result.UpdateResult;
import org.bson.BsonDocument;
import org.bson.conversions.Bson;

import org.springframework.data.mongodb.MongoDatabaseFactory;

/** The collection through the blocking driver. */
final class BlockingCollection implements LedgerCollection {

	private final MongoDatabase database;

	private final MongoCollection<BsonDocument> collection;

	BlockingCollection(MongoDatabaseFactory factory) {
		this.database = factory.getMongoDatabase()
			.withCodecRegistry(MongoClientSettings.getDefaultCodecRegistry())
			.withTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS);
		this.collection = this.database.getCollection(NAME, BsonDocument.class)
			.withReadPreference(ReadPreference.primary())
			.withReadConcern(ReadConcern.MAJORITY)
			.withWriteConcern(LedgerCollection.durable());
	}

	@Override
	public String databaseName() {
		return this.database.getName();
	}

	@Override
	public List<BsonDocument> find(Bson filter, int limit) {
		return this.collection.find(filter).limit(limit).into(new ArrayList<>());
	}

	@Override
	public UpdateResult updateOne(Bson filter, Bson update, UpdateOptions options) {
		return this.collection.updateOne(filter, update, options);
	}

	@Override
	public BsonDocument askPrimary(Bson command) {
		return this.database.runCommand(command, ReadPreference.primary(), BsonDocument.class);
	}

}
