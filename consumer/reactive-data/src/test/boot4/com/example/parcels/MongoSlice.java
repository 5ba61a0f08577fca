package com.example.parcels;

import org.springframework.boot.data.mongodb.test.autoconfigure.DataMongoTest;

@DataMongoTest
abstract class MongoSlice {

}
