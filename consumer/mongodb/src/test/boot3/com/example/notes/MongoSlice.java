package com.example.notes;

import org.springframework.boot.test.autoconfigure.data.mongo.DataMongoTest;

@DataMongoTest
abstract class MongoSlice {

}
