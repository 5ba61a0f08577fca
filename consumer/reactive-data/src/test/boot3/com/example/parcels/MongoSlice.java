package com.example.parcels;

import org.springframework.boot.test.autoconfigure.data.mongo.DataMongoTest;

@DataMongoTest
abstract class MongoSlice {

}
