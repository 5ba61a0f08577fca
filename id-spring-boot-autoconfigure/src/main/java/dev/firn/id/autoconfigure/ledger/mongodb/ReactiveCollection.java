package dev.firn.id.autoconfigure.ledger.mongodb;

import java.util.List;
import java.util.concurrent.TimeUnit;

import com.mongodb.MongoClientSettings;
import com.mongodb.ReadConcern;
import com.mongodb.ReadPreference;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.result.UpdateResult;
import com.mongodb.reactivestreams.client.MongoCollection;
import com.mongodb.reactivestreams.client.MongoDatabase;
import org.bson.BsonDocument;
import org.bson.conversions.Bson;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

import org.springframework.data.mongodb.ReactiveMongoDatabaseFactory;

/**
 * The collection through the reactive driver. Only Firn's own threads call a ledger, so
 * no event loop waits here.
 */
final class ReactiveCollection implements LedgerCollection {

	private final MongoDatabase database;

	private final MongoCollection<BsonDocument> collection;

	ReactiveCollection(ReactiveMongoDatabaseFactory factory) {
		this.database = await(factory.getMongoDatabase()).withTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
			.withCodecRegistry(MongoClientSettings.getDefaultCodecRegistry());
		this.collection = this.database.getCollection(NAME, BsonDocument.class)
			.withWriteConcern(LedgerCollection.durable())
			.withReadConcern(ReadConcern.MAJORITY)
			.withReadPreference(ReadPreference.primary());
	}

	@Override
	public List<BsonDocument> find(Bson filter, int limit) {
		return await(Flux.from(this.collection.find(filter).limit(limit)).collectList());
	}

	@Override
	public UpdateResult updateOne(Bson filter, Bson update, UpdateOptions options) {
		return await(this.collection.updateOne(filter, update, options));
	}

	@Override
	public BsonDocument askPrimary(Bson command) {
		return await(this.database.runCommand(command, ReadPreference.primary(), BsonDocument.class));
	}

	@Override
	public String databaseName() {
		return this.database.getName();
	}

	private static <T> T await(Publisher<T> answer) {
		return Mono.from(answer).blockOptional().orElseThrow();
	}

}
